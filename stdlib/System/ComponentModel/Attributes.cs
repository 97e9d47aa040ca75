namespace System.ComponentModel
{
    public enum EditorBrowsableState { Always, Never, Advanced }

    [AttributeUsage(AttributeTargets.All)]
    public sealed class EditorBrowsableAttribute : Attribute
    {
        public EditorBrowsableAttribute(EditorBrowsableState state) => State = state;

        public EditorBrowsableState State { get; }
    }

    [AttributeUsage(AttributeTargets.All)]
    public sealed class BrowsableAttribute : Attribute
    {
        public BrowsableAttribute(bool browsable) => Browsable = browsable;

        public bool Browsable { get; }
    }

    [AttributeUsage(AttributeTargets.All)]
    public class CategoryAttribute : Attribute
    {
        public CategoryAttribute(string category) => Category = category;

        public string Category { get; }
    }

    [AttributeUsage(AttributeTargets.All)]
    public class DescriptionAttribute : Attribute
    {
        public DescriptionAttribute() : this("") { }
        public DescriptionAttribute(string description) => DescriptionValue = description;
        public virtual string Description => DescriptionValue;
        protected string DescriptionValue { get; set; }
    }

    [AttributeUsage(AttributeTargets.All)]
    public class DisplayNameAttribute : Attribute
    {
        public DisplayNameAttribute(string displayName) => DisplayName = displayName;

        public virtual string DisplayName { get; }
    }

    [AttributeUsage(AttributeTargets.All)]
    public class DefaultValueAttribute : Attribute
    {
        public DefaultValueAttribute(object value) => Value = value;
        public DefaultValueAttribute(Type type, string value) =>
            Value = TypeDescriptor.GetConverter(type).ConvertFromInvariantString(value);
        public DefaultValueAttribute(string value) => Value = value;
        public DefaultValueAttribute(bool value) => Value = value;
        public DefaultValueAttribute(char value) => Value = value;
        public DefaultValueAttribute(byte value) => Value = value;
        public DefaultValueAttribute(short value) => Value = value;
        public DefaultValueAttribute(int value) => Value = value;
        public DefaultValueAttribute(long value) => Value = value;
        public DefaultValueAttribute(float value) => Value = value;
        public DefaultValueAttribute(double value) => Value = value;

        public virtual object Value { get; }
    }
}
