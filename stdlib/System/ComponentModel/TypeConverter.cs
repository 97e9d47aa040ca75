using System.Globalization;

namespace System.ComponentModel
{
    public interface ITypeDescriptorContext : IServiceProvider { }

    public class TypeConverter
    {
        public bool CanConvertFrom(Type sourceType) => CanConvertFrom(null, sourceType);
        public bool CanConvertTo(Type destinationType) => CanConvertTo(null, destinationType);
        public virtual bool CanConvertFrom(ITypeDescriptorContext context, Type sourceType) => false;
        public virtual bool CanConvertTo(ITypeDescriptorContext context, Type destinationType) =>
            destinationType == typeof(string);

        public object ConvertFrom(object value) => ConvertFrom(null, CultureInfo.CurrentCulture, value);
        public object ConvertFromString(string text) => ConvertFrom(text);
        public object ConvertFromString(ITypeDescriptorContext context, CultureInfo culture, string text) =>
            ConvertFrom(context, culture, text);
        public object ConvertFromInvariantString(string text) => ConvertFrom(null, CultureInfo.InvariantCulture, text);
        public virtual object ConvertFrom(ITypeDescriptorContext context, CultureInfo culture, object value) =>
            throw Error.NotSupported(GetType().Name + " cannot convert from " + (value?.GetType().FullName ?? "(null)")
                + ".");

        public object ConvertTo(object value, Type destinationType) => ConvertTo(null, null, value, destinationType);
        public string ConvertToString(object value) => ConvertToString(null, CultureInfo.CurrentCulture, value);
        public string ConvertToString(ITypeDescriptorContext context, CultureInfo culture, object value) =>
            (string)ConvertTo(context, culture, value, typeof(string));
        public string ConvertToInvariantString(object value) =>
            ConvertToString(null, CultureInfo.InvariantCulture, value);

        public virtual object ConvertTo(ITypeDescriptorContext context, CultureInfo culture, object value,
            Type destinationType) =>
            (destinationType ?? throw Error.Null("destinationType")) == typeof(string)
                ? Convert.ToString(value, culture)
            : throw Error.NotSupported("'" + GetType().Name + "' is unable to convert '" + value?.GetType() + "' to '"
                + destinationType + "'.");

        public bool IsValid(object value)
        {
            try
            {
                ConvertFrom(null, CultureInfo.InvariantCulture, value);
                return true;
            }
            catch (Exception)
            {
                return false;
            }
        }
    }

    [AttributeUsage(AttributeTargets.All)]
    public sealed class TypeConverterAttribute : Attribute
    {
        public TypeConverterAttribute(Type type) => ConverterTypeName = type.AssemblyQualifiedName;
        public TypeConverterAttribute(string typeName) => ConverterTypeName = typeName;
        public string ConverterTypeName { get; }
    }

    public sealed class TypeDescriptor
    {
        private TypeDescriptor() { }

        public static TypeConverter GetConverter(object component) =>
            GetConverter((component ?? throw Error.Null("component")).GetType());

        public static TypeConverter GetConverter(Type type)
        {
            if (Attribute.GetCustomAttribute(type ?? throw Error.Null("type"),
                typeof(TypeConverterAttribute)) is TypeConverterAttribute named)
            {
                Type converter = type.Assembly.GetType(named.ConverterTypeName)
                    ?? Type.GetType(named.ConverterTypeName, true);
                return (TypeConverter)(converter.GetConstructor(new[] { typeof(Type) })?.Invoke(new object[] { type })
                    ?? Activator.CreateInstance(converter, true));
            }
            Type plain = Nullable.GetUnderlyingType(type) ?? type;
            return Type.GetTypeCode(plain) >= TypeCode.Boolean || Array.IndexOf(ValueConverter.Others, plain) >= 0
                ? new ValueConverter(type) : new TypeConverter();
        }
    }

    /// The base types, enums and a few others, to and from text.
    internal sealed class ValueConverter : TypeConverter
    {
        private readonly Type type;
        private readonly bool nullable;

        public ValueConverter(Type type)
        {
            this.type = Nullable.GetUnderlyingType(type) ?? type;
            nullable = this.type != type;
        }

        public static Type[] Others => new[] { typeof(TimeSpan), typeof(DateTimeOffset), typeof(Guid), typeof(Uri) };
        private bool IsNumber =>
            type.IsPrimitive && Type.GetTypeCode(type) >= TypeCode.SByte || type == typeof(decimal);

        public override bool CanConvertFrom(ITypeDescriptorContext context, Type sourceType) =>
            sourceType == typeof(string);
        public override bool CanConvertTo(ITypeDescriptorContext context, Type destinationType) =>
            IsNumber && destinationType.IsPrimitive || base.CanConvertTo(context, destinationType);

        public override object ConvertFrom(ITypeDescriptorContext context, CultureInfo culture, object value)
        {
            if (type == typeof(string) && (value ?? "") is string same) return same;
            if (nullable && (value ?? "").Equals("")) return null;
            if (!(value is string text)) return base.ConvertFrom(context, culture, value);
            try
            {
                return Parse(text.Trim(), culture);
            }
            catch (Exception error) when (error is FormatException || error is OverflowException
                || error is ArgumentException)
            {
                string message = text + " is not a valid value for " + type.Name + ".";
                throw IsNumber ? new Exception(message, error) : new FormatException(message, error);
            }
        }

        public override object ConvertTo(ITypeDescriptorContext context, CultureInfo culture, object value,
            Type destinationType)
        {
            if (IsNumber && destinationType.IsPrimitive) return Convert.ChangeType(value, destinationType, culture);
            if (destinationType == typeof(string) && (value is double || value is float))
                return ((IFormattable)value).ToString("R", culture);
            if (destinationType != typeof(string) || !(value is DateTime time))
                return base.ConvertTo(context, culture, value, destinationType);
            bool dateOnly = time == time.Date, invariant = (culture ?? CultureInfo.CurrentCulture).Name.Length == 0;
            return time == DateTime.MinValue ? ""
                : time.ToString(invariant ? (dateOnly ? "yyyy-MM-dd" : "G") : dateOnly ? "d" : "g", culture);
        }

        private object Parse(string text, CultureInfo culture)
        {
            if (type.IsEnum) return Enum.Parse(type, text, true);
            if (type == typeof(TimeSpan)) return TimeSpan.Parse(text, culture);
            if (type == typeof(DateTimeOffset)) return DateTimeOffset.Parse(text, culture);
            if (type == typeof(Guid)) return Guid.Parse(text);
            if (type == typeof(Uri)) return new Uri(text, UriKind.RelativeOrAbsolute);
            bool hex = IsNumber && Type.GetTypeCode(type) <= TypeCode.UInt64
                && text.StartsWith("0x", StringComparison.OrdinalIgnoreCase);
            return Convert.ChangeType(hex ? (object)Convert.ToUInt64(text, 16) : text, type, culture);
        }
    }
}
