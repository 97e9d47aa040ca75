using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Reflection
{
    /// <summary>
    /// A custom attribute as metadata has it. Its arguments are decoded when they are first asked for.
    /// </summary>
    [Serializable]
    public class CustomAttributeData
    {
        readonly int module, token;
        readonly ConstructorInfo constructor;
        CustomAttributeTypedArgument[] positional;
        CustomAttributeNamedArgument[] named;

        protected CustomAttributeData() { }

        internal CustomAttributeData(int module, int token)
        {
            this.module = module;
            this.token = token;
            constructor = RuntimeMethod.FromId(Metadata.AttributeConstructor(module, token)) as ConstructorInfo;
            if (constructor == null) throw new CustomAttributeFormatException();
        }

        /// <summary>Describes an attribute that takes no arguments.</summary>
        internal CustomAttributeData(Attribute pseudo)
        {
            constructor = pseudo.GetType().GetConstructor(Type.EmptyTypes);
            positional = new CustomAttributeTypedArgument[0];
            named = new CustomAttributeNamedArgument[0];
        }

        public static IList<CustomAttributeData> GetCustomAttributes(Assembly target) =>
            CustomAttributes.DataOf(target);

        public static IList<CustomAttributeData> GetCustomAttributes(Module target) => CustomAttributes.DataOf(target);

        public static IList<CustomAttributeData> GetCustomAttributes(MemberInfo target) =>
            CustomAttributes.DataOf(target);

        public static IList<CustomAttributeData> GetCustomAttributes(ParameterInfo target) =>
            CustomAttributes.DataOf(target);

        public Type AttributeType => Constructor.DeclaringType;
        public virtual ConstructorInfo Constructor => constructor;

        public virtual IList<CustomAttributeTypedArgument> ConstructorArguments =>
            new ReadOnlyCollection<CustomAttributeTypedArgument>(Decoded().positional);

        public virtual IList<CustomAttributeNamedArgument> NamedArguments =>
            new ReadOnlyCollection<CustomAttributeNamedArgument>(Decoded().named);

        CustomAttributeData Decoded()
        {
            if (named != null) return this;
            var reader = new BlobReader(Metadata.AttributeValue(module, token),
                RuntimeAssembly.FromId(Metadata.ModuleAssembly(module)));
            positional = reader.ReadFixedArguments(((RuntimeConstructorInfo)constructor).Method.ParameterTypes);
            named = reader.ReadNamedArguments(AttributeType);
            return this;
        }

        internal object Instantiate()
        {
            Decoded();
            var arguments = new object[positional.Length];
            for (int i = 0; i < arguments.Length; i++) arguments[i] = positional[i].Materialize();
            try
            {
                object attribute = constructor.Invoke(arguments);
                foreach (CustomAttributeNamedArgument argument in named) argument.ApplyTo(attribute);
                return attribute;
            }
            catch (TargetInvocationException wrapper) { throw wrapper.InnerException; }
        }

        public override bool Equals(object obj) => obj == this;
        public override int GetHashCode() => base.GetHashCode();

        public override string ToString()
        {
            var parts = new List<string>();
            foreach (CustomAttributeTypedArgument argument in ConstructorArguments) parts.Add(argument.ToString());
            foreach (CustomAttributeNamedArgument argument in NamedArguments) parts.Add(argument.ToString());
            return "[" + AttributeType.FullName + "(" + string.Join(", ", parts.ToArray()) + ")]";
        }
    }

    [Serializable]
    public struct CustomAttributeTypedArgument
    {
        public CustomAttributeTypedArgument(Type argumentType, object value)
        {
            if (argumentType == null) throw new ArgumentNullException(nameof(argumentType));
            ArgumentType = argumentType;
            Value = value is Enum ? ((Enum)value).Number : value;
        }

        public CustomAttributeTypedArgument(object value) : this(value?.GetType(), value) { }

        public Type ArgumentType { get; }
        public object Value { get; }

        /// <summary>The value as a constructor takes it: enums have their own type, and lists are arrays.</summary>
        internal object Materialize()
        {
            if (ArgumentType.IsEnum) return Enum.ToObject(ArgumentType, Value);
            if (Value == null || !ArgumentType.IsArray) return Value;
            var elements = (IList<CustomAttributeTypedArgument>)Value;
            Array array = Array.CreateInstance(ArgumentType.GetElementType(), elements.Count);
            for (int i = 0; i < elements.Count; i++) array.SetValue(elements[i].Materialize(), i);
            return array;
        }

        public override string ToString() => Describe(false);

        internal string Describe(bool typeIsKnown)
        {
            if (ArgumentType == null) return base.ToString();
            if (Value is string) return "\"" + Value + "\"";
            if (Value is char) return "'" + Value + "'";
            if (Value is Type) return "typeof(" + ((Type)Value).FullName + ")";
            var elements = Value as IList<CustomAttributeTypedArgument>;
            if (elements == null) return (typeIsKnown ? "" : "(" + NameOf(ArgumentType) + ")") + (Value ?? "null");
            Type element = ArgumentType.GetElementType();
            var parts = new string[elements.Count];
            for (int i = 0; i < parts.Length; i++) parts[i] = elements[i].Describe(element != typeof(object));
            return "new " + NameOf(element) + "[" + parts.Length + "] { " + string.Join(", ", parts) + " }";
        }

        static string NameOf(Type type) => type.IsEnum ? type.FullName : type.Name;

        public override bool Equals(object obj) => base.Equals(obj);
        public override int GetHashCode() => base.GetHashCode();

        public static bool operator ==(CustomAttributeTypedArgument left, CustomAttributeTypedArgument right) =>
            left.Equals(right);

        public static bool operator !=(CustomAttributeTypedArgument left, CustomAttributeTypedArgument right) =>
            !left.Equals(right);
    }

    [Serializable]
    public struct CustomAttributeNamedArgument
    {
        public CustomAttributeNamedArgument(MemberInfo memberInfo, CustomAttributeTypedArgument typedArgument)
        {
            if (memberInfo == null) throw new ArgumentNullException(nameof(memberInfo));
            MemberInfo = memberInfo;
            TypedValue = typedArgument;
        }

        public MemberInfo MemberInfo { get; }
        public CustomAttributeTypedArgument TypedValue { get; }
        public string MemberName => MemberInfo.Name;
        public bool IsField => MemberInfo is FieldInfo;

        internal void ApplyTo(object attribute)
        {
            if (IsField) ((FieldInfo)MemberInfo).SetValue(attribute, TypedValue.Materialize());
            else ((PropertyInfo)MemberInfo).SetValue(attribute, TypedValue.Materialize());
        }

        public override string ToString()
        {
            if (MemberInfo == null) return base.ToString();
            Type declared = IsField ? ((FieldInfo)MemberInfo).FieldType : ((PropertyInfo)MemberInfo).PropertyType;
            return MemberName + " = " + TypedValue.Describe(declared != typeof(object));
        }

        public override bool Equals(object obj) => base.Equals(obj);
        public override int GetHashCode() => base.GetHashCode();

        public static bool operator ==(CustomAttributeNamedArgument left, CustomAttributeNamedArgument right) =>
            left.Equals(right);

        public static bool operator !=(CustomAttributeNamedArgument left, CustomAttributeNamedArgument right) =>
            !left.Equals(right);
    }
}
