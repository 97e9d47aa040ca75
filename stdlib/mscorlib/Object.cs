using System.Runtime.CompilerServices;

namespace System
{
    [Serializable]
    public class Object
    {
        public Object() { }
        ~Object() { }

        public virtual bool Equals(object obj) => this == obj;
        public virtual int GetHashCode() => RuntimeHelpers.GetHashCode(this);
        public virtual string ToString() => GetType().ToString();
        public Type GetType() => RuntimeType.FromId(Machine.TypeId(Intrinsics.TypeRecord(this)));
        protected object MemberwiseClone() => Machine.Clone(this);

        public static bool Equals(object objA, object objB) =>
            objA == objB || objA != null && objB != null && objA.Equals(objB);
        public static bool ReferenceEquals(object objA, object objB) => objA == objB;
    }
}
