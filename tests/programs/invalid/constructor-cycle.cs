class P
{
    P(string entry) : this() { }
    P() : this(1) { }
    P(int a) : this(a, a) { }
    P(int a, int b) : this() { } // error CS0768

    static void Main() { }
}
