using System.Globalization;
using System.Reflection;
using System.Runtime.Remoting;

namespace System
{
    /// <summary>
    /// For <c>Activator</c>, whose caller lends its full trust, so that the file may lie anywhere. It is an interface
    /// because the library can call only the virtual methods of a proxy.
    /// </summary>
    internal interface IHostActivation
    {
        ObjectHandle Create(string assembly, bool isFile, string typeName, bool ignoreCase, BindingFlags bindingAttr,
            Binder binder, object[] args, CultureInfo culture, object[] activationAttributes);
    }

    // Making objects in a domain.
    public sealed partial class AppDomain : IHostActivation
    {
        public ObjectHandle CreateInstance(string assemblyName, string typeName) =>
            new ObjectHandle(CreateInstanceAndUnwrap(assemblyName, typeName));

        public ObjectHandle CreateInstance(string assemblyName, string typeName, object[] activationAttributes) =>
            new ObjectHandle(CreateInstanceAndUnwrap(assemblyName, typeName, activationAttributes));

        public ObjectHandle CreateInstance(string assemblyName, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
            object[] activationAttributes) =>
            new ObjectHandle(CreateInstanceAndUnwrap(assemblyName, typeName, ignoreCase, bindingAttr, binder, args,
                culture, activationAttributes));

        public ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName) =>
            new ObjectHandle(CreateInstanceFromAndUnwrap(assemblyFile, typeName));

        public ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName, object[] activationAttributes) =>
            new ObjectHandle(CreateInstanceFromAndUnwrap(assemblyFile, typeName, activationAttributes));

        public ObjectHandle CreateInstanceFrom(string assemblyFile, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
            object[] activationAttributes) =>
            new ObjectHandle(CreateInstanceFromAndUnwrap(assemblyFile, typeName, ignoreCase, bindingAttr, binder, args,
                culture, activationAttributes));

        public object CreateInstanceAndUnwrap(string assemblyName, string typeName) =>
            Activator.CreateInstance(Find(assemblyName).GetType(typeName, true));

        public object CreateInstanceAndUnwrap(string assemblyName, string typeName, object[] activationAttributes) =>
            CreateInstanceAndUnwrap(assemblyName, typeName, false, 0, null, null, null, activationAttributes);

        public object CreateInstanceAndUnwrap(string assemblyName, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
            object[] activationAttributes) =>
            Activator.CreateInstance(Find(assemblyName).GetType(typeName, true, ignoreCase), bindingAttr, binder, args,
                culture, activationAttributes);

        public object CreateInstanceFromAndUnwrap(string assemblyName, string typeName) =>
            Activator.CreateInstance(Assembly.LoadFrom(assemblyName).GetType(typeName, true));

        public object CreateInstanceFromAndUnwrap(string assemblyName, string typeName,
            object[] activationAttributes) =>
            CreateInstanceFromAndUnwrap(assemblyName, typeName, false, 0, null, null, null, activationAttributes);

        public object CreateInstanceFromAndUnwrap(string assemblyFile, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture,
            object[] activationAttributes) =>
            Activator.CreateInstance(Assembly.LoadFrom(assemblyFile).GetType(typeName, true, ignoreCase), bindingAttr,
                binder, args, culture, activationAttributes);

        /// <summary>Like <c>Load</c>, but it also finds a program that was compiled in memory.</summary>
        static Assembly Find(string assemblyName) =>
            RuntimeAssembly.FromId(Domains.AdoptProgram(Type.Required(assemblyName))) ?? Assembly.Load(assemblyName);

        ObjectHandle IHostActivation.Create(string assembly, bool isFile, string typeName, bool ignoreCase,
            BindingFlags bindingAttr, Binder binder, object[] args, CultureInfo culture, object[] activationAttributes)
        {
            Assembly home = isFile ? RuntimeAssembly.FromId(Metadata.LoadFrom(assembly)) : Find(assembly);
            return new ObjectHandle(Activator.CreateInstance(home.GetType(typeName, true, ignoreCase), bindingAttr,
                binder, args, culture, activationAttributes));
        }
    }
}
