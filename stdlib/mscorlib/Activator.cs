using System.Globalization;
using System.Reflection;

namespace System
{
    public sealed class Activator
    {
        Activator() { }

        public static T CreateInstance<T>() => (T)((RuntimeType)typeof(T)).CreateDefault(false);
        public static object CreateInstance(Type type) => CreateInstance(type, false);

        public static object CreateInstance(Type type, bool nonPublic) =>
            RuntimeType.From(type).CreateDefault(nonPublic);

        public static object CreateInstance(Type type, params object[] args) =>
            CreateInstance(type, BindingFlags.Default, null, args, null, null);

        public static object CreateInstance(Type type, object[] args, object[] activationAttributes) =>
            CreateInstance(type, BindingFlags.Default, null, args, null, activationAttributes);

        public static object CreateInstance(Type type, BindingFlags bindingAttr, Binder binder, object[] args,
            CultureInfo culture) => CreateInstance(type, bindingAttr, binder, args, culture, null);

        public static object CreateInstance(Type type, BindingFlags bindingAttr, Binder binder, object[] args,
            CultureInfo culture, object[] activationAttributes)
        {
            RuntimeType own = RuntimeType.From(type);
            if (activationAttributes != null && activationAttributes.Length > 0)
                throw new NotSupportedException("Activation attributes are not supported.");
            own.CheckCreatable();
            if ((bindingAttr & Type.AllMembers) == 0) bindingAttr |= BindingFlags.Public | BindingFlags.Instance;
            if ((args == null || args.Length == 0) && own.IsValueType) return own.CreateDefault(true);
            ConstructorInfo[] candidates = own.GetConstructors(bindingAttr & ~BindingFlags.Static);
            if (candidates.Length == 0)
                throw new MissingMethodException("Constructor on type '" + own.FullName + "' not found.");
            return StandardBinder.Call(binder, bindingAttr, candidates, null, args, culture, null);
        }
    }
}
