//| assembly | $Type    | $other
//| mscorlib | SByte    | obj
//| mscorlib | Byte     | value
//| mscorlib | Int16    | value
//| mscorlib | UInt16   | value
//| mscorlib | Int32    | value
//| mscorlib | UInt32   | value
//| mscorlib | Int64    | value
//| mscorlib | UInt64   | value
//| mscorlib | Single   | value
//| mscorlib | Double   | value
//| mscorlib | Decimal  | value
//| mscorlib | Boolean  | obj
//| mscorlib | Char     | value
//| mscorlib | DateTime | value
//| mscorlib | TimeSpan | value
//| mscorlib | Guid     | value

namespace System
{
    public partial struct $Type : IComparable, IComparable<$Type>, IEquatable<$Type>
    {
        public int CompareTo(object $other) =>
            $other == null ? 1 : $other is $Type ? CompareTo(($Type)$other) : throw Error.MustBe("$Type");
        public override bool Equals(object obj) => obj is $Type && Equals(($Type)obj);
    }
}
