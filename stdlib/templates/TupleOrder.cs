//| assembly | # | T8    | Item8 | $constraint
//| mscorlib | 1 |       |       |
//| mscorlib | 2 |       |       |
//| mscorlib | 3 |       |       |
//| mscorlib | 4 |       |       |
//| mscorlib | 5 |       |       |
//| mscorlib | 6 |       |       |
//| mscorlib | 7 |       |       |
//| mscorlib | 8 | TRest | Rest  | where TRest : struct

namespace System
{
    public partial struct ValueTuple<$[T#$|, $]>
        : IEquatable<ValueTuple<$[T#$|, $]>>, IComparable<ValueTuple<$[T#$|, $]>> $constraint
    {
        public int CompareTo(ValueTuple<$[T#$|, $]> other) => $[Tuple.Differ(Item#, other.Item#)$| ?? $] ?? 0;
    }
}
