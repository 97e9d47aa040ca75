namespace System
{
    // Stands for any reference type in precompiled generic code. The argument only tells one placeholder from another.
    internal class Placeholder<T>
    {
    }
}
