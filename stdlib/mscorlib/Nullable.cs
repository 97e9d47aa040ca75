using System.Collections.Generic;

namespace System
{
    [Serializable]
    public struct Nullable<T> where T : struct
    {
        private readonly bool hasValue;
        private T value;

        public Nullable(T value)
        {
            this.value = value;
            hasValue = true;
        }

        public bool HasValue => hasValue;
        public T Value => hasValue ? value : throw Nullable.NoValue();
        public T GetValueOrDefault() => value;
        public T GetValueOrDefault(T defaultValue) => hasValue ? value : defaultValue;
        public override bool Equals(object other) => hasValue ? other != null && value.Equals(other) : other == null;
        public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;
        public override string ToString() => hasValue ? value.ToString() : "";
        public static implicit operator T?(T value) => new T?(value);
        public static explicit operator T(T? value) => value.Value;
    }

    public static class Nullable
    {
        public static int Compare<T>(T? n1, T? n2) where T : struct =>
            n1.HasValue && n2.HasValue ? Defaults<T>.Compare(n1.Value, n2.Value) : n1.HasValue.CompareTo(n2.HasValue);
        public static bool Equals<T>(T? n1, T? n2) where T : struct =>
            n1.HasValue && n2.HasValue ? Defaults<T>.AreEqual(n1.Value, n2.Value) : n1.HasValue == n2.HasValue;

        public static Type GetUnderlyingType(Type nullableType)
        {
            if (nullableType == null) throw Error.Null("nullableType");
            if (!nullableType.IsGenericType || nullableType.IsGenericTypeDefinition) return null;
            return nullableType.GetGenericTypeDefinition() == typeof(Nullable<>) ? nullableType.GetGenericArguments()[0]
                : null;
        }

        internal static Exception NoValue() => Error.InvalidOperation("Nullable object must have a value.");
    }
}
