using System.Reflection;

namespace System
{
    [Serializable, AttributeUsage(AttributeTargets.All, Inherited = true, AllowMultiple = false)]
    public abstract partial class Attribute
    {
        protected Attribute() { }

        public virtual object TypeId => GetType();
        public virtual bool IsDefaultAttribute() => false;
        public virtual bool Match(object obj) => Equals(obj);

        public override bool Equals(object obj)
        {
            if (obj == null || obj.GetType() != GetType()) return false;
            foreach (RuntimeFieldInfo field in State)
                if (!SameValue(field.ReadUnchecked(this), field.ReadUnchecked(obj))) return false;
            return true;
        }

        public override int GetHashCode()
        {
            foreach (RuntimeFieldInfo field in State)
            {
                object value = field.ReadUnchecked(this);
                if (value != null && !(value is Array)) return value.GetHashCode();
            }
            return GetType().GetHashCode();
        }

        FieldInfo[] State => GetType().GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

        static bool SameValue(object left, object right)
        {
            Array first = left as Array, second = right as Array;
            if (first == null || second == null) return Equals(left, right);
            if (first.GetType() != second.GetType() || first.Length != second.Length) return false;
            for (int i = 0; i < first.Length; i++)
                if (!SameValue(first.GetValue(i), second.GetValue(i))) return false;
            return true;
        }

        // Unlike their own methods, these let properties, events and parameters inherit.
        static Attribute[] Find(ICustomAttributeProvider element, Type attributeType, bool inherit)
        {
            Check(element, attributeType);
            return (Attribute[])(CustomAttributes.IsOurs(element) ? CustomAttributes.Of(element, attributeType, inherit)
                : element.GetCustomAttributes(attributeType, inherit));
        }

        static bool Exists(ICustomAttributeProvider element, Type attributeType, bool inherit)
        {
            Check(element, attributeType);
            return CustomAttributes.IsOurs(element) ? CustomAttributes.IsDefined(element, attributeType, inherit)
                : element.IsDefined(attributeType, inherit);
        }

        static void Check(object element, Type attributeType)
        {
            if (element == null) throw new ArgumentNullException(nameof(element));
            if (attributeType == null) throw new ArgumentNullException(nameof(attributeType));
            if (!typeof(Attribute).IsAssignableFrom(attributeType))
                throw new ArgumentException(
                    "Type passed in must be derived from System.Attribute or System.Attribute itself.");
        }

        static Attribute Single(Attribute[] found)
        {
            if (found.Length > 1)
                throw new AmbiguousMatchException("Multiple custom attributes of the same type found.");
            return found.Length == 0 ? null : found[0];
        }
    }
}
