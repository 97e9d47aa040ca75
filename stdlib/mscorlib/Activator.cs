using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Remoting;
using System.Security;

namespace System
{
    public sealed class Activator
    {
        Activator() { }

        public static T CreateInstance<T>() => (T)((RuntimeType)typeof(T)).CreateDefault(false);
        public static object CreateInstance(Type type) => CreateInstance(type, false);

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static ObjectHandle CreateInstance(string assemblyName, string typeName) =>
            assemblyName != null ? AppDomain.CurrentDomain.CreateInstance(assemblyName, typeName)
            : new ObjectHandle(CreateInstance(RuntimeAssembly.OfCaller().GetType(typeName, true)));

        public static ObjectHandle CreateInstance(string assemblyName, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
            object[] activationAttributes) =>
            AppDomain.CurrentDomain.CreateInstance(assemblyName, typeName, ignoreCase, bindingAttr, binder, args,
                culture, activationAttributes);

        public static ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName) =>
            AppDomain.CurrentDomain.CreateInstanceFrom(assemblyFile, typeName);

        public static ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
            object[] activationAttributes) =>
            AppDomain.CurrentDomain.CreateInstanceFrom(assemblyFile, typeName, ignoreCase, bindingAttr, binder, args,
                culture, activationAttributes);

        public static ObjectHandle CreateInstance(AppDomain domain, string assemblyName, string typeName) =>
            CreateInstance(domain, assemblyName, typeName, false, 0, null, null, null, null);

        public static ObjectHandle CreateInstance(AppDomain domain, string assemblyName, string typeName,
            bool ignoreCase, BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
            object[] activationAttributes) =>
            ForHost(domain).Create(assemblyName, false, typeName, ignoreCase, bindingAttr, binder, args, culture,
                activationAttributes);

        public static ObjectHandle CreateInstanceFrom(AppDomain domain, string assemblyFile, string typeName) =>
            CreateInstanceFrom(domain, assemblyFile, typeName, false, 0, null, null, null, null);

        public static ObjectHandle CreateInstanceFrom(AppDomain domain, string assemblyFile, string typeName,
            bool ignoreCase, BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
            object[] activationAttributes) =>
            ForHost(domain).Create(Path.GetFullPath(assemblyFile), true, typeName, ignoreCase, bindingAttr, binder,
                args, culture, activationAttributes);

        static IHostActivation ForHost(AppDomain domain)
        {
            StackWalk.Check(null);
            return domain ?? throw Error.Null("domain");
        }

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
