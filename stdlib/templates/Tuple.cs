//| assembly | $kind  | $Type
//| mscorlib | class  | Tuple<T1>
//| mscorlib | class  | Tuple<T1, T2>
//| mscorlib | class  | Tuple<T1, T2, T3>
//| mscorlib | class  | Tuple<T1, T2, T3, T4>
//| mscorlib | class  | Tuple<T1, T2, T3, T4, T5>
//| mscorlib | class  | Tuple<T1, T2, T3, T4, T5, T6>
//| mscorlib | class  | Tuple<T1, T2, T3, T4, T5, T6, T7>
//| mscorlib | class  | Tuple<T1, T2, T3, T4, T5, T6, T7, TRest>
//| mscorlib | struct | ValueTuple<T1>
//| mscorlib | struct | ValueTuple<T1, T2>
//| mscorlib | struct | ValueTuple<T1, T2, T3>
//| mscorlib | struct | ValueTuple<T1, T2, T3, T4>
//| mscorlib | struct | ValueTuple<T1, T2, T3, T4, T5>
//| mscorlib | struct | ValueTuple<T1, T2, T3, T4, T5, T6>
//| mscorlib | struct | ValueTuple<T1, T2, T3, T4, T5, T6, T7>
//| mscorlib | struct | ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>
//| mscorlib | struct | ValueTuple

using System.Collections;
using System.Runtime.CompilerServices;

namespace System
{
    public partial $kind $Type : IStructuralEquatable, IStructuralComparable, IComparable, ITuple, Tuple.IItems
    {
        public override bool Equals(object obj) => obj is $Type other && Equals(other);
        public override string ToString() => Tuple.Text(this);
        int IComparable.CompareTo(object other) => Tuple.Compare(this, other, Comparer.Default);
        int IStructuralComparable.CompareTo(object other, IComparer comparer) => Tuple.Compare(this, other, comparer);
        bool IStructuralEquatable.Equals(object other, IEqualityComparer comparer) =>
            Tuple.Equals(this, other, comparer);
        int IStructuralEquatable.GetHashCode(IEqualityComparer comparer) => Tuple.Hash(this, comparer);
        int ITuple.Length => ((Tuple.IItems)this).Items.Length;
        object ITuple.this[int index] => ((Tuple.IItems)this).Items[index];
    }
}
