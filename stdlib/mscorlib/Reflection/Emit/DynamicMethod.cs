using System.Collections.Generic;
using System.Globalization;
using System.Security;

namespace System.Reflection.Emit
{
    /// <summary>
    /// A static method that belongs to no type. It becomes one of the runtime's stubs, with no metadata at all.
    /// </summary>
    public sealed class DynamicMethod : MethodInfo
    {
        /// <summary>What a token stands for. The runtime uses the same numbers.</summary>
        enum Item { Type, Method, Field, String, Signature, Itself }

        readonly string name;
        readonly Type result;
        readonly Type[] parameters;
        readonly Module module;
        readonly ILGenerator generator = new ILGenerator();
        readonly ParameterBuilder[] described;

        /// <summary>
        /// The type whose rights it has. Only one made by trusted code, which is not verified, has Object.
        /// </summary>
        int ownerId = OwnerFor(null);
        MethodInfo compiled;
        bool isCompiling;

        public DynamicMethod(string name, Type returnType, Type[] parameterTypes)
            : this(name, returnType, parameterTypes, typeof(object), false) { }

        public DynamicMethod(string name, Type returnType, Type[] parameterTypes, bool restrictedSkipVisibility)
            : this(name, returnType, parameterTypes) { }

        public DynamicMethod(string name, Type returnType, Type[] parameterTypes, Type owner)
            : this(name, returnType, parameterTypes, owner, false) { }

        public DynamicMethod(string name, Type returnType, Type[] parameterTypes, Module m)
            : this(name, returnType, parameterTypes, m, false) { }

        public DynamicMethod(string name, Type returnType, Type[] parameterTypes, Type owner, bool skipVisibility)
            : this(name, returnType, parameterTypes, RuntimeType.From(owner, nameof(owner)).Module, skipVisibility) =>
            ownerId = OwnerFor(RuntimeType.From(owner));

        public DynamicMethod(string name, Type returnType, Type[] parameterTypes, Module m, bool skipVisibility)
            : this(name, PublicStatic, CallingConventions.Standard, returnType, parameterTypes, m, skipVisibility) { }

        public DynamicMethod(string name, MethodAttributes attributes, CallingConventions callingConvention,
            Type returnType, Type[] parameterTypes, Type owner, bool skipVisibility)
            : this(name, attributes, callingConvention, returnType, parameterTypes,
                RuntimeType.From(owner, nameof(owner)).Module, skipVisibility) =>
            ownerId = OwnerFor(RuntimeType.From(owner));

        public DynamicMethod(string name, MethodAttributes attributes, CallingConventions callingConvention,
            Type returnType, Type[] parameterTypes, Module m, bool skipVisibility)
        {
            if (attributes != PublicStatic || callingConvention != CallingConventions.Standard)
                throw new NotSupportedException("Wrong MethodAttributes or CallingConventions for DynamicMethod. Only "
                    + "public, static, standard supported.");
            this.name = Type.Required(name);
            module = Unfinished.Required(m, nameof(m));
            result = RuntimeType.From(returnType ?? typeof(void), nameof(returnType));
            parameters = Unfinished.Copy(parameterTypes);
            described = new ParameterBuilder[parameters.Length + 1];
        }

        static int OwnerFor(RuntimeType asked)
        {
            if (!Grants.AnyIsPartial || StackWalk.Allows(null)) return IdOf(typeof(object));
            int maker = StackWalk.NearestCaller();
            if (maker == 0) throw SecurityException.For(null);
            return asked?.Assembly == RuntimeAssembly.FromId(maker) && !asked.IsGenericType && !asked.HasElementType
                && !asked.IsGenericParameter ? asked.Id : Emitter.GlobalType(maker);
        }

        const MethodAttributes PublicStatic = MethodAttributes.Public | MethodAttributes.Static;

        /// <summary>Locals are zeroed whatever this says.</summary>
        public bool InitLocals { get; set; } = true;

        public ILGenerator GetILGenerator() => generator;
        public ILGenerator GetILGenerator(int streamSize) => generator;

        public ParameterBuilder DefineParameter(int position, ParameterAttributes attributes, string parameterName) =>
            ParameterBuilder.Define(described, position, attributes, parameterName);

        public override string Name => name;
        public override Module Module => module;
        public override Type DeclaringType => null;
        public override Type ReflectedType => null;
        public override Type ReturnType => result;
        public override MethodAttributes Attributes => PublicStatic;
        public override ParameterInfo[] GetParameters() => ParameterBuilder.Describe(this, parameters, described);
        public override MethodImplAttributes GetMethodImplementationFlags() => MethodImplAttributes.IL;
        public override MethodInfo GetBaseDefinition() => this;
        public override RuntimeMethodHandle MethodHandle => Compiled.MethodHandle;
        public override ICustomAttributeProvider ReturnTypeCustomAttributes => Compiled.ReturnTypeCustomAttributes;
        public override object[] GetCustomAttributes(bool inherit) => new object[0];

        public override object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            Compiled.GetCustomAttributes(attributeType, inherit);

        public override bool IsDefined(Type attributeType, bool inherit) => false;

        public override string ToString() =>
            RuntimeType.SignatureName(result) + " " + name + "(" + RuntimeMethod.Describe(parameters) + ")";

        public sealed override Delegate CreateDelegate(Type delegateType) => Compiled.CreateDelegate(delegateType);

        public sealed override Delegate CreateDelegate(Type delegateType, object target) =>
            Compiled.CreateDelegate(delegateType, target);

        public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters,
            CultureInfo culture)
        {
            return Compiled.Invoke(null, invokeAttr, binder, parameters, culture);
        }

        MethodInfo Compiled
        {
            get
            {
                lock (generator)
                {
                    if (compiled != null) return compiled;
                    if (isCompiling)
                        throw new NotSupportedException(
                            "Dynamic methods that call each other in a cycle are not supported.");
                    isCompiling = true;
                    try { return compiled = Compile(); }
                    finally { isCompiling = false; }
                }
            }
        }

        MethodInfo Compile()
        {
            if (generator.ILOffset == 0)
                throw new InvalidOperationException("Method '" + name + "' does not have a method body.");
            var items = new List<int>();
            int count = 0;
            byte[] body = generator.Encode(operand => { Describe(items, operand); return count++; }, 0, true);
            int[] locals = generator.Locals.ConvertAll(local =>
                local.IsPinned ? -IdOf(local.LocalType) : IdOf(local.LocalType)).ToArray();
            List<int> signature = SignatureOf(result, parameters);
            signature.Insert(0, ownerId);
            int id = Emitter.DefineMethod(name, signature.ToArray(), locals, body, items.ToArray());
            return new RuntimeMethodInfo(
                new RuntimeMethod(id, (RuntimeType)typeof(object), (RuntimeType)typeof(object)));
        }

        static int IdOf(Type type) => RuntimeType.From(type).Id;

        static List<int> SignatureOf(Type result, Type[] parameterTypes)
        {
            var ids = new List<int> { IdOf(result) };
            ids.AddRange(RuntimeType.IdsOf(parameterTypes, nameof(parameterTypes)));
            return ids;
        }

        /// <summary>Appends an item as its kind, the number of its values, and those.</summary>
        void Describe(List<int> items, object operand)
        {
            var site = operand as CallSite;
            if (operand == (object)this) Add(items, Item.Itself);
            else if (operand is Type) Add(items, Item.Type, IdOf((Type)operand));
            else if (operand is MethodBase) Add(items, Item.Method, RuntimeMethod.IdOf((MethodBase)operand));
            else if (operand is FieldInfo) Add(items, Item.Field, (int)((FieldInfo)operand).FieldHandle.value);
            else if (site == null)
                Add(items, Item.String, Array.ConvertAll(((string)operand).ToCharArray(), unit => (int)unit));
            else
            {
                List<int> values = SignatureOf(site.Result, site.Parameters);
                values.Insert(0, site.Header);
                Add(items, Item.Signature, values.ToArray());
            }
        }

        static void Add(List<int> items, Item kind, params int[] values)
        {
            items.Add((int)kind);
            items.Add(values.Length);
            items.AddRange(values);
        }
    }
}
