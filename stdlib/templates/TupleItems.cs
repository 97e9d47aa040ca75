//| assembly | # | $kind  | $Name      | $access | $storage | T8    | Item8 | item8 | $check                 | $spread
//| mscorlib | 1 | class  | Tuple      | private | { get; } |       |       |       |                        |
//| mscorlib | 2 | class  | Tuple      | private | { get; } |       |       |       |                        |
//| mscorlib | 3 | class  | Tuple      | private | { get; } |       |       |       |                        |
//| mscorlib | 4 | class  | Tuple      | private | { get; } |       |       |       |                        |
//| mscorlib | 5 | class  | Tuple      | private | { get; } |       |       |       |                        |
//| mscorlib | 6 | class  | Tuple      | private | { get; } |       |       |       |                        |
//| mscorlib | 7 | class  | Tuple      | private | { get; } |       |       |       |                        |
//| mscorlib | 8 | class  | Tuple      | private | { get; } | TRest | Rest  | rest  | Tuple.CheckRest(rest); | Tuple.Spread
//| mscorlib | 1 | struct | ValueTuple | public  | ;        |       |       |       |                        |
//| mscorlib | 2 | struct | ValueTuple | public  | ;        |       |       |       |                        |
//| mscorlib | 3 | struct | ValueTuple | public  | ;        |       |       |       |                        |
//| mscorlib | 4 | struct | ValueTuple | public  | ;        |       |       |       |                        |
//| mscorlib | 5 | struct | ValueTuple | public  | ;        |       |       |       |                        |
//| mscorlib | 6 | struct | ValueTuple | public  | ;        |       |       |       |                        |
//| mscorlib | 7 | struct | ValueTuple | public  | ;        |       |       |       |                        |
//| mscorlib | 8 | struct | ValueTuple | public  | ;        | TRest | Rest  | rest  | Tuple.CheckRest(rest); | Tuple.Spread

namespace System
{
    [Serializable]
    public partial $kind $Name<$[T#$|, $]>
    {
        $[public T# Item# $storage$| $]

        public $Name($[T# item#$|, $])
        {
            $check
            $[Item# = item#;$| $]
        }

        $access bool Equals($Name<$[T#$|, $]> other) => $[Tuple.Same(Item#, other.Item#)$| && $];
        public override int GetHashCode() => new TupleHash()$[.Add(Item#)$|$].Value;
        object[] Tuple.IItems.Items => $spread(new object[] { $[Item#$|, $] });
    }
}
