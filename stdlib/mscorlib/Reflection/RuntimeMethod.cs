using System.Globalization;
using System.Reflection.Emit;
using System.Security;
using System.Text;

namespace System.Reflection
{
    /// <summary>
    /// What methods and constructors have in common: a signature, parameters, and a way to call them.
    /// </summary>
    internal sealed class RuntimeMethod
    {
        public readonly int Id;
        public readonly RuntimeType Owner, Reflected;
        public readonly MethodAttributes Attributes;
        string name;
        RuntimeType resultType;
        RuntimeType[] parameterTypes;
        ParameterInfo[] parameters;
        bool hasByRefParameters;
        Stubs.Invoker invoker, constructor;

        public RuntimeMethod(int id, RuntimeType owner, RuntimeType reflected)
        {
            Id = id;
            Owner = owner;
            Reflected = reflected;
            Attributes = (MethodAttributes)Metadata.MethodFlags(id);
        }

        public static MethodBase FromId(int id)
        {
            if (id == 0) return null;
            RuntimeType owner = RuntimeType.FromId(Metadata.MethodOwner(id));
            return owner.MemberFor(id);
        }

        public static int IdOf(MethodBase method) => (int)method.MethodHandle.value;

        public string Name => name ?? (name = Metadata.MethodName(Id));

        public bool IsConstructor =>
            (Attributes & MethodAttributes.RTSpecialName) != 0 && (Name == ".ctor" || Name == ".cctor");

        bool IsStatic => (Attributes & MethodAttributes.Static) != 0;

        // Global functions belong to the first type of a module, which reflection does not show.
        public Type DeclaringType => Owner.MetadataToken == RuntimeModule.GlobalTypeToken ? null : Owner;
        public Type[] GenericArguments => RuntimeType.FromIds(Metadata.MethodArguments(Id));

        public bool IsOpen => Owner.ContainsGenericParameters
            || Array.Exists(Metadata.MethodArguments(Id), type => Metadata.IsOpen(type));

        public CallingConventions Convention
        {
            get
            {
                return (Metadata.IsVarArg(Id) ? CallingConventions.VarArgs : CallingConventions.Standard)
                    | (IsStatic ? 0 : CallingConventions.HasThis);
            }
        }

        public RuntimeType ResultType =>
            resultType ?? (resultType = RuntimeType.FromId(Metadata.MethodSignature(Id)[0]));

        public RuntimeType[] ParameterTypes => parameterTypes ?? (parameterTypes = ReadParameterTypes());

        RuntimeType[] ReadParameterTypes()
        {
            int[] signature = Metadata.MethodSignature(Id);
            var types = new RuntimeType[signature.Length - 1];
            for (int i = 0; i < types.Length; i++)
            {
                types[i] = RuntimeType.FromId(signature[i + 1]);
                hasByRefParameters |= types[i].IsByRef;
            }
            return types;
        }

        public ParameterInfo[] Parameters(MethodBase member)
        {
            if (parameters == null)
            {
                int[] tokens = Metadata.ParameterTokens(Id);
                var made = new ParameterInfo[ParameterTypes.Length];
                for (int i = 0; i < made.Length; i++)
                    made[i] = new RuntimeParameterInfo(member, i, ParameterTypes[i], tokens[i + 1]);
                parameters = made;
            }
            return parameters.Length == 0 ? parameters : (ParameterInfo[])parameters.Clone();
        }

        public bool SameAs(RuntimeMethod other) => other != null && Id == other.Id && Reflected == other.Reflected;

        public static RuntimeMethod Of(MethodBase method) =>
            (method as RuntimeMethodInfo)?.Method ?? ((RuntimeConstructorInfo)method).Method;

        public void CheckAccess()
        {
            if (Demands.IsActive)
                Demands.Member(Owner, (Attributes & MethodAttributes.MemberAccessMask) == MethodAttributes.Public, Id,
                    0);
        }

        /// <summary>For the library's own use, which a sandbox does not limit.</summary>
        public object InvokeUnchecked(object target, params object[] arguments) =>
            Dispatch(target, arguments, BindingFlags.Default, null, null);

        public object Invoke(object target, object[] arguments, BindingFlags flags, Binder binder, CultureInfo culture)
        {
            CheckAccess();
            return Dispatch(target, arguments, flags, binder, culture);
        }

        /// <summary>Calls the method, virtually if it is virtual.</summary>
        object Dispatch(object target, object[] arguments, BindingFlags flags, Binder binder, CultureInfo culture)
        {
            if (invoker == null) invoker = MakeInvoker(false);
            if (!IsStatic && (target == null || target.GetType() != Owner)) CheckTarget(target);
            return Pointer.Wrap(Call(invoker, target, arguments, flags, binder, culture), ResultType);
        }

        /// <summary>Makes an object with this constructor.</summary>
        public object Construct(object[] arguments, BindingFlags flags, Binder binder, CultureInfo culture)
        {
            CheckAccess();
            if (constructor == null)
            {
                if (Owner.IsAbstract || IsStatic)
                    throw new MemberAccessException(
                        "Cannot create an instance of " + Owner + " with this constructor.");
                constructor = MakeInvoker(true);
            }
            return Call(constructor, null, arguments, flags, binder, culture);
        }

        void CheckTarget(object target)
        {
            if (target == null) throw new TargetException("Non-static method requires a target.");
            if (!Owner.IsInstanceOfType(target)) throw new TargetException();
        }

        Stubs.Invoker MakeInvoker(bool construct)
        {
            if (IsOpen)
                throw new InvalidOperationException("Late bound operations cannot be performed on types or methods "
                    + "for which ContainsGenericParameters is true.");
            if (ResultType.IsByRef || Metadata.IsVarArg(Id) || ResultType == typeof(TypedReference)
                || Array.IndexOf(ParameterTypes, (RuntimeType)typeof(TypedReference)) >= 0)
                throw new NotSupportedException("Reflection cannot call " + Owner + "." + Name
                    + ": its signature holds a value that cannot be boxed.");
            return Stubs.Bind<Stubs.Invoker>(Metadata.InvokerStub(Id, construct));
        }

        object Call(Stubs.Invoker stub, object target, object[] arguments, BindingFlags flags, Binder binder,
            CultureInfo culture)
        {
            RuntimeType[] types = ParameterTypes;
            if ((arguments == null ? 0 : arguments.Length) != types.Length) throw new TargetParameterCountException();

            // The caller's array is passed on as it is, unless it has to change, or a sandbox could change it
            // meanwhile.
            object[] passed = hasByRefParameters || Grants.AnyIsPartial && arguments != null
                ? Copy(arguments) : arguments;
            for (int i = 0; i < types.Length; i++)
            {
                object argument = passed[i];
                if (argument != null && argument.GetType() == types[i]) continue;
                object fitted = Fit(argument, i, flags, binder, culture);
                if (fitted == argument) continue;
                if (passed == arguments) passed = Copy(arguments);
                passed[i] = fitted;
            }

            object result;
            try { result = stub(target, passed); }
            catch (Threading.ThreadAbortException) { throw; }
            catch (Exception thrown) { throw new TargetInvocationException(thrown); }

            if (hasByRefParameters)
                for (int i = 0; i < types.Length; i++)
                    if (types[i].IsByRef) arguments[i] = passed[i];
            return result;
        }

        static object[] Copy(object[] arguments)
        {
            var copy = new object[arguments.Length];
            for (int i = 0; i < copy.Length; i++) copy[i] = arguments[i];
            return copy;
        }

        object Fit(object argument, int position, BindingFlags flags, Binder binder, CultureInfo culture)
        {
            if (argument is Missing)
            {
                argument = FromId(Id).GetParameters()[position].DefaultValue;
                if (argument is DBNull)
                    throw new ArgumentException("Missing parameter does not have a default value.", "parameters");
            }
            return StandardBinder.Fit(argument, parameterTypes[position], flags, binder, culture);
        }

        public override string ToString()
        {
            var text = new StringBuilder(RuntimeType.SignatureName(ResultType)).Append(' ').Append(Name);
            Type[] arguments = GenericArguments;
            if (arguments.Length > 0)
                text.Append('[').Append(string.Join(",", Array.ConvertAll(arguments, type => type.Name))).Append(']');
            text.Append('(').Append(Describe(ParameterTypes));
            if (Metadata.IsVarArg(Id)) text.Append(ParameterTypes.Length == 0 ? "..." : ", ...");
            return text.Append(')').ToString();
        }

        public static string Describe(Type[] parameters)
        {
            return string.Join(", ",
                Array.ConvertAll(parameters, type => type.IsByRef
                ? RuntimeType.SignatureName(type.GetElementType()) + " ByRef" : RuntimeType.SignatureName(type)));
        }
    }

    internal sealed partial class RuntimeMethodInfo : MethodInfo
    {
        internal readonly RuntimeMethod Method;

        internal RuntimeMethodInfo(RuntimeMethod method) { Method = method; }

        public override string Name => Method.Name;
        public override Type DeclaringType => Method.DeclaringType;
        public override Type ReflectedType => Method.DeclaringType == null ? null : Method.Reflected;
        public override Module Module => Method.Owner.Module;
        public override int MetadataToken => Metadata.MethodToken(Method.Id);
        public override MethodAttributes Attributes => Method.Attributes;
        public override CallingConventions CallingConvention => Method.Convention;
        public override RuntimeMethodHandle MethodHandle => new RuntimeMethodHandle(Method.Id);
        public override MethodBody GetMethodBody() => MethodBody.Of(Method.Id);

        public override MethodImplAttributes GetMethodImplementationFlags() =>
            (MethodImplAttributes)Metadata.MethodImplFlags(Method.Id);

        public override ParameterInfo[] GetParameters() => Method.Parameters(this);
        public override Type ReturnType => Method.ResultType;

        public override ParameterInfo ReturnParameter =>
            new RuntimeParameterInfo(this, -1, ReturnType, Metadata.ParameterTokens(Method.Id)[0]);

        public override ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;

        public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters,
            CultureInfo culture)
        {
            return Method.Invoke(obj, parameters, invokeAttr, binder, culture);
        }

        internal override MethodBase Typical => RuntimeMethod.FromId(Metadata.TypicalMethod(Method.Id));
        internal override MemberInfo Inherited => RuntimeMethod.FromId(Metadata.Overridden(Method.Id));

        public override MethodInfo GetBaseDefinition() => ((MethodInfo)Inherited)?.GetBaseDefinition()
            ?? (IsVirtual ? (MethodInfo)RuntimeMethod.FromId(Method.Id) : this);

        public override bool ContainsGenericParameters => Method.IsOpen;
        public override bool IsGenericMethod => Metadata.MethodArguments(Method.Id).Length > 0;

        public override bool IsGenericMethodDefinition =>
            IsGenericMethod && Metadata.MethodDefinition(Method.Id) == Method.Id;

        public override Type[] GetGenericArguments() => Method.GenericArguments;

        public override MethodInfo GetGenericMethodDefinition()
        {
            if (!IsGenericMethod)
                throw new InvalidOperationException("This operation is only valid on generic methods.");
            return (MethodInfo)Method.Reflected.MemberFor(Metadata.MethodDefinition(Method.Id));
        }

        public override MethodInfo MakeGenericMethod(params Type[] typeArguments)
        {
            if (!IsGenericMethodDefinition || ComposedType.IsUnfinished(typeArguments))
                return ComposedMethod.Instance(this, typeArguments);
            int id = Metadata.InstantiateMethod(Method.Id,
                RuntimeType.ArgumentIds(typeArguments, Metadata.MethodArguments(Method.Id).Length));
            if (id == 0) throw new ArgumentException("The type arguments violate a constraint of '" + this + "'.");
            return (MethodInfo)Method.Reflected.MemberFor(id);
        }

        public override bool Equals(object obj) => Method.SameAs((obj as RuntimeMethodInfo)?.Method);
        public override int GetHashCode() => Method.Id;
        public override string ToString() => Method.ToString();
    }

    internal sealed partial class RuntimeConstructorInfo : ConstructorInfo
    {
        internal readonly RuntimeMethod Method;

        internal RuntimeConstructorInfo(RuntimeMethod method) { Method = method; }

        internal override MethodBase Typical => RuntimeMethod.FromId(Metadata.TypicalMethod(Method.Id));

        public override string Name => Method.Name;
        public override Type DeclaringType => Method.DeclaringType;
        public override Type ReflectedType => Method.DeclaringType;
        public override Module Module => Method.Owner.Module;
        public override int MetadataToken => Metadata.MethodToken(Method.Id);
        public override MethodAttributes Attributes => Method.Attributes;
        public override CallingConventions CallingConvention => Method.Convention;
        public override bool ContainsGenericParameters => Method.IsOpen;
        public override RuntimeMethodHandle MethodHandle => new RuntimeMethodHandle(Method.Id);
        public override MethodBody GetMethodBody() => MethodBody.Of(Method.Id);

        public override MethodImplAttributes GetMethodImplementationFlags() =>
            (MethodImplAttributes)Metadata.MethodImplFlags(Method.Id);

        public override ParameterInfo[] GetParameters() => Method.Parameters(this);

        public override object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture)
        {
            return Method.Construct(parameters, invokeAttr, binder, culture);
        }

        public override object Invoke(object obj, BindingFlags invokeAttr, Binder binder, object[] parameters,
            CultureInfo culture)
        {
            // In a sandbox, an object is constructed only once.
            if (Grants.AnyIsPartial && !IsStatic) StackWalk.Check(null);
            if (!IsStatic) return Method.Invoke(obj, parameters, invokeAttr, binder, culture);
            Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(Method.Owner.TypeHandle);
            return null;
        }

        public override bool Equals(object obj) => Method.SameAs((obj as RuntimeConstructorInfo)?.Method);
        public override int GetHashCode() => Method.Id;
        public override string ToString() => Method.ToString();
    }
}
