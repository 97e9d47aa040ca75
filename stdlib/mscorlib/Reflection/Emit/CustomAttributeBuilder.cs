namespace System.Reflection.Emit
{
    /// <summary>A custom attribute, encoded as ECMA-335 II.23.3 has it.</summary>
    public class CustomAttributeBuilder
    {
        internal readonly ConstructorInfo Constructor;
        internal readonly byte[] Value;

        internal CustomAttributeBuilder(ConstructorInfo con, byte[] binaryAttribute)
        {
            Constructor = Unfinished.Required(con, nameof(con));
            Value = (byte[])Unfinished.Required(binaryAttribute, nameof(binaryAttribute)).Clone();
        }

        public CustomAttributeBuilder(ConstructorInfo con, object[] constructorArgs)
            : this(con, constructorArgs, new PropertyInfo[0], new object[0]) { }

        public CustomAttributeBuilder(ConstructorInfo con, object[] constructorArgs, PropertyInfo[] namedProperties,
            object[] propertyValues)
            : this(con, constructorArgs, namedProperties, propertyValues, new FieldInfo[0], new object[0]) { }

        public CustomAttributeBuilder(ConstructorInfo con, object[] constructorArgs, FieldInfo[] namedFields,
            object[] fieldValues)
            : this(con, constructorArgs, new PropertyInfo[0], new object[0], namedFields, fieldValues) { }

        public CustomAttributeBuilder(ConstructorInfo con, object[] constructorArgs, PropertyInfo[] namedProperties,
            object[] propertyValues, FieldInfo[] namedFields, object[] fieldValues)
        {
            Constructor = Unfinished.Required(con, nameof(con));
            ParameterInfo[] parameters = con.GetParameters();
            if (parameters.Length != constructorArgs.Length || namedProperties.Length != propertyValues.Length
                || namedFields.Length != fieldValues.Length)
                throw new ArgumentException("Parameter count does not match passed in argument value count.");

            Blob blob = new Blob().Integer(1, 2);
            for (int i = 0; i < parameters.Length; i++)
                WriteValue(blob, parameters[i].ParameterType, constructorArgs[i]);
            blob.Integer(namedProperties.Length + namedFields.Length, 2);
            for (int i = 0; i < namedProperties.Length; i++)
                WriteNamed(blob.Byte(BlobReader.PropertyElement), namedProperties[i].PropertyType,
                    namedProperties[i].Name, propertyValues[i]);
            for (int i = 0; i < namedFields.Length; i++)
                WriteNamed(blob.Byte(BlobReader.FieldElement), namedFields[i].FieldType, namedFields[i].Name,
                    fieldValues[i]);
            Value = blob.ToArray();
        }

        static void WriteNamed(Blob blob, Type type, string name, object value) =>
            WriteValue(WriteType(blob, type).Utf8(name), type, value);

        static Blob WriteType(Blob blob, Type type)
        {
            if (type.IsEnum) return blob.Byte(BlobReader.EnumElement).Utf8(type.AssemblyQualifiedName);
            if (type.IsArray) return WriteType(blob.Byte(BlobReader.VectorElement), type.GetElementType());
            int element = type == typeof(object) ? BlobReader.BoxedElement : typeof(Type).IsAssignableFrom(type)
                ? BlobReader.TypeElement : Blob.ElementOf(Type.GetTypeCode(type));
            if (element == 0) throw new ArgumentException("An attribute cannot hold a value of type " + type + ".");
            return blob.Byte(element);
        }

        static void WriteValue(Blob blob, Type type, object value)
        {
            if (type == typeof(object))
            {
                type = value?.GetType() ?? typeof(string);
                WriteType(blob, type);
            }
            if (type == typeof(string)) blob.Utf8((string)value);
            else if (typeof(Type).IsAssignableFrom(type)) blob.Utf8(((Type)value)?.AssemblyQualifiedName);
            else if (type.IsArray) WriteArray(blob, type.GetElementType(), (Array)value);
            else if (value == null || Blob.ElementOf(Type.GetTypeCode(value.GetType())) == 0)
                throw new ArgumentException("An argument does not suit its type, " + type + ".");
            else blob.Number(type is RuntimeType ? ((RuntimeType)type).Coerce(value) : value);
        }

        static void WriteArray(Blob blob, Type element, Array values)
        {
            blob.Integer(values == null ? -1 : values.Length, 4);
            if (values != null)
                foreach (object value in values) WriteValue(blob, element, value);
        }
    }
}
