namespace System
{
    [Serializable]
    public abstract class ValueType
    {
        public override bool Equals(object obj)
        {
            var type = (RuntimeType)GetType();
            return obj != null && (object)obj.GetType() == type && type.FieldEquality(this, obj);
        }

        public override int GetHashCode() => ((RuntimeType)GetType()).FieldHasher(this);

        public override string ToString() => GetType().ToString();
    }
}
