using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;

namespace System.Runtime.Remoting
{
    /// <summary>
    /// Brings a graph of objects from another domain into the current one: proxies for what is marshalled by
    /// reference, and copies of what is serialisable. It reads the originals in place, and goes back to their domain
    /// only to run their own serialisation code.
    /// </summary>
    internal sealed class Copier
    {
        static readonly StreamingContext Context = new StreamingContext(StreamingContextStates.CrossAppDomain);

        /// <summary>How to copy one foreign type.</summary>
        internal sealed class Plan
        {
            public RuntimeType Own;
            public readonly List<FieldInfo> Fields = new List<FieldInfo>();
            public ConstructorInfo Constructor;
            public bool RunsOwnCode;
            public readonly List<MethodInfo> Serializing = new List<MethodInfo>(), Serialized = new List<MethodInfo>();
            public readonly List<MethodInfo> Deserializing = new List<MethodInfo>(),
                Deserialized = new List<MethodInfo>();
        }

        sealed class ByIdentity : IEqualityComparer<object>
        {
            bool IEqualityComparer<object>.Equals(object x, object y) => x == y;
            int IEqualityComparer<object>.GetHashCode(object obj) => RuntimeHelpers.GetHashCode(obj);
        }

        readonly Border from;
        Dictionary<object, object> copies;

        // An object is made empty when it is first met and filled later, so a long chain needs no deep recursion.
        List<Action> fills, constructions, notifications;

        public Copier(Border from) { this.from = from; }

        public static object Copy(object foreign, Border from) =>
            IsImmutable(foreign) ? foreign : new Copier(from).CopyGraph(foreign);

        static bool IsImmutable(object value)
        {
            if (value == null || value is string) return true;
            var type = (RuntimeType)value.GetType();
            return type.Code >= TypeCode.Boolean && Domains.OfType(type.Id) == Domains.Shared
                || value is IntPtr || value is UIntPtr;
        }

        /// <summary>Gives a new object its original's hash code, so that tables which hold it stay right.</summary>
        public static void HashAlike(object made, object original)
        {
            Machine.SyncWord(made) = Machine.SyncHashed | RuntimeHelpers.GetHashCode(original);
        }

        public object CopyGraph(object foreign)
        {
            var arguments = foreign as object[];
            if (arguments != null && arguments.GetType() == typeof(object[])
                && Array.TrueForAll(arguments, IsImmutable))
                return arguments.Clone();

            copies = new Dictionary<object, object>(new ByIdentity());
            notifications = new List<Action>();
            object own = null;
            Finish(() => own = Translate(foreign, false));
            for (int i = notifications.Count - 1; i >= 0; i--) notifications[i]();
            return own;
        }

        /// <summary>Runs some copying, and then fills and constructs all the objects that it met.</summary>
        void Finish(Action start)
        {
            List<Action> outerFills = fills, outerConstructions = constructions;
            fills = new List<Action>();
            constructions = new List<Action>();
            start();
            for (int i = 0; i < fills.Count; i++) fills[i]();
            // What was met last is deepest, and is finished first.
            for (int i = constructions.Count - 1; i >= 0; i--) constructions[i]();
            fills = outerFills;
            constructions = outerConstructions;
        }

        /// <summary>A library class may keep its state in internal classes, which cross only as parts of it.</summary>
        object Translate(object foreign, bool isLibraryPart)
        {
            if (IsImmutable(foreign)) return foreign;
            var byReference = foreign as MarshalByRefObject;
            if (byReference != null) return (byReference.remote ?? from.Export(byReference)).Local();
            object own;
            if (copies.TryGetValue(foreign, out own)) return own;
            if (foreign is Array) return CopyArray((Array)foreign, isLibraryPart);
            own = foreign is Delegate ? CopyDelegate((Delegate)foreign) : TwinOf(foreign);
            return own != null ? copies[foreign] = own : CopyObject(foreign, isLibraryPart);
        }

        /// <summary>
        /// The objects of which each domain has its own. The foreign ones are only asked for their ids.
        /// </summary>
        static object TwinOf(object foreign)
        {
            if (foreign is RuntimeType) return Twins.Of(RuntimeType.FromId(((RuntimeType)foreign).Id));
            if (foreign is RuntimeAssembly) return Twins.Of(RuntimeAssembly.FromId(((RuntimeAssembly)foreign).Id));
            if (foreign is RuntimeMethodInfo || foreign is RuntimeConstructorInfo)
                return Twins.Of(RuntimeMethod.FromId(RuntimeMethod.IdOf((MethodBase)foreign)));
            if (foreign is RuntimeFieldInfo)
                return Twins.Of(FieldInfo.GetFieldFromHandle(((FieldInfo)foreign).FieldHandle));
            if (foreign is RuntimeTypeHandle type && (int)type.value != 0)
                return Twins.Of(Type.GetTypeFromHandle(type)).TypeHandle;
            if (foreign is RuntimeMethodHandle method && (int)method.value != 0)
                return Twins.OfMethod((int)method.value).MethodHandle;
            if (foreign is RuntimeFieldHandle field && (int)field.value != 0)
                return Twins.Of(FieldInfo.GetFieldFromHandle(field)).FieldHandle;
            if (foreign is MemberInfo || foreign is Module || foreign is ParameterInfo)
                throw NotSerializable(foreign.GetType());
            return foreign is Missing ? Missing.Value : foreign is DBNull ? (object)DBNull.Value : null;
        }

        static Exception NotSerializable(Type type) =>
            new SerializationException(
            "Type '" + type + "' in assembly '" + type.Assembly.FullName + "' is not marked as serializable.");

        Delegate CopyDelegate(Delegate foreign)
        {
            Type type = Twins.Of(foreign.GetType());
            Delegate own = null;
            foreach (Delegate part in foreign.GetInvocationList())
            {
                object target = Translate(part.Target, false);
                // From a sandbox it may only lead back there, or it would run the receiver's code at the sender's
                // choice.
                bool leadsBack = part.Method?.IsStatic == false && (target as MarshalByRefObject)?.remote?.Home == from;
                if (part.Method == null || from.IsSandbox && !leadsBack) throw NotSerializable(type);
                own = Delegate.Combine(own,
                    Delegate.BindUnchecked(type, target, (MethodInfo)Twins.Of(part.Method), target == null, true));
            }
            return own;
        }

        Array CopyArray(Array foreign, bool isLibraryPart)
        {
            Type element = foreign.GetType().GetElementType();
            if (element.IsPrimitive) return (Array)(copies[foreign] = foreign.Clone());
            int[] lengths = new int[foreign.Rank], bounds = new int[foreign.Rank];
            for (int i = 0; i < lengths.Length; i++)
            {
                lengths[i] = foreign.GetLength(i);
                bounds[i] = foreign.GetLowerBound(i);
            }
            Array own = Array.CreateInstance(Twins.Of(element), lengths, bounds);
            copies[foreign] = own;
            fills.Add(() =>
            {
                var at = (int[])bounds.Clone();
                for (int left = own.Length; left > 0; left--)
                {
                    own.SetValue(Translate(foreign.GetValue(at), isLibraryPart), at);
                    for (int i = at.Length - 1; i >= 0 && ++at[i] - bounds[i] == lengths[i]; i--) at[i] = bounds[i];
                }
            });
            return own;
        }

        object CopyObject(object foreign, bool isLibraryPart)
        {
            Type type = foreign.GetType();
            if (!type.IsSerializable && !(IsHidden(type) && (isLibraryPart || StandsForItsBase(type))))
                throw NotSerializable(type);
            Plan plan = PlanFor(type);
            SerializationInfo info = plan.RunsOwnCode ? Serialize(foreign, plan) : null;
            if (info != null && !IsLibrary(type) && StandIn(info) is RuntimeType other && other != type)
            {
                object standIn = copies[foreign] = PlanFor(other).Own.Allocate();
                Finish(() => FillStandIn(standIn, PlanFor(other), info));
                return copies[foreign] = RealObject(standIn);
            }
            object own = copies[foreign] = plan.Own.Allocate();
            if (own is IObjectReference)
            {
                Finish(() => Fill(own, foreign, plan, info));
                return copies[foreign] = RealObject(own);
            }
            if (!plan.Own.IsValueType)
            {
                if ((Machine.SyncWord(foreign) & Machine.SyncTag) != 0) HashAlike(own, foreign);
                fills.Add(() => Fill(own, foreign, plan, info));
                return own;
            }
            // A value is copied out of its box at once, so it has to be whole.
            Fill(own, foreign, plan, info);
            if (plan.Constructor != null)
            {
                constructions[constructions.Count - 1]();
                constructions.RemoveAt(constructions.Count - 1);
            }
            return own;
        }

        static bool IsHidden(Type type) => IsLibrary(type) && !type.IsVisible;

        /// <summary>Whether programs see a hidden class as a serialisable one, such as StringComparer.</summary>
        static bool StandsForItsBase(Type type) =>
            !type.IsValueType && type.BaseType != typeof(object) && type.BaseType.IsSerializable;

        static object RealObject(object own) =>
            own is IObjectReference reference ? reference.GetRealObject(Context) : own;

        /// <summary>The class that an object has serialised itself as.</summary>
        static RuntimeType StandIn(SerializationInfo info)
        {
            var foreign = info.ObjectType as RuntimeType ?? throw new SerializationException("The type is not loaded.");
            RuntimeType type = RuntimeType.FromId(foreign.Id);
            // Values by name could break what the library takes for granted about its own fields.
            return IsLibrary(type) || !type.IsSerializable ? throw NotSerializable(type) : type;
        }

        void Fill(object own, object foreign, Plan plan, SerializationInfo info)
        {
            Notify(own, plan.Deserializing);
            object[] values = plan.Fields.ConvertAll(field =>
                Translate(((RuntimeFieldInfo)field).ReadUnchecked(foreign), IsLibrary(field.DeclaringType))).ToArray();
            Action store = () =>
            {
                for (int i = 0; i < values.Length; i++)
                    ((RuntimeFieldInfo)Twins.Of(plan.Fields[i])).WriteUnchecked(own, values[i]);
                (own as Exception)?.FreezeTrace();
            };
            if (plan.Constructor == null) store();
            else ConstructLater(own, plan, info, store);
            NotifyLater(own, plan);
        }

        /// <summary>Without a constructor for it, a stand-in takes the values into the fields of their names.</summary>
        void FillStandIn(object own, Plan plan, SerializationInfo info)
        {
            Notify(own, plan.Deserializing);
            if (plan.Constructor != null) ConstructLater(own, plan, info, null);
            else
                foreach (KeyValuePair<string, object> entry in info.Entries)
                    if (plan.Fields.Find(field => field.Name == entry.Key
                        && !IsLibrary(field.DeclaringType)) is FieldInfo named)
                        ((RuntimeFieldInfo)Twins.Of(named)).WriteUnchecked(own, Translate(entry.Value, false));
            NotifyLater(own, plan);
        }

        void ConstructLater(object own, Plan plan, SerializationInfo info, Action afterwards)
        {
            var ownInfo = new SerializationInfo(plan.Own, new FormatterConverter());
            foreach (KeyValuePair<string, object> entry in info.Entries)
                ownInfo.AddValue(entry.Key, Translate(entry.Value, false));
            constructions.Add(() =>
            {
                RuntimeMethod.Of(plan.Constructor).InvokeUnchecked(own, ownInfo, Context);
                afterwards?.Invoke();
            });
        }

        void NotifyLater(object own, Plan plan)
        {
            if (plan.Deserialized.Count > 0) notifications.Add(() => Notify(own, plan.Deserialized));
            if (own is IDeserializationCallback)
                notifications.Add(() => ((IDeserializationCallback)own).OnDeserialization(null));
        }

        /// <summary>Runs the object's own code, in its own domain.</summary>
        SerializationInfo Serialize(object foreign, Plan plan)
        {
            SerializationInfo info = null;
            Exception failure = Crossing.Visit(from.Domain, () =>
            {
                Notify(foreign, plan.Serializing);
                info = new SerializationInfo(foreign.GetType(), new FormatterConverter());
                (foreign as ISerializable)?.GetObjectData(info, Context);
                Notify(foreign, plan.Serialized);
            });
            if (failure != null) Crossing.ThrowCopy(failure, from);
            return info;
        }

        static void Notify(object target, List<MethodInfo> callbacks)
        {
            foreach (MethodInfo callback in callbacks)
                RuntimeMethod.Of(RuntimeMethod.FromId(RuntimeMethod.IdOf(callback))).InvokeUnchecked(target, Context);
        }

        static bool IsLibrary(Type type) =>
            Domains.OfType(Metadata.TypeDefinition(((RuntimeType)type).Id)) == Domains.Shared;

        /// <summary>The library's exceptions are the same on both sides, so they cross field by field.</summary>
        static bool SerializesItself(Type type) =>
            typeof(ISerializable).IsAssignableFrom(type)
            && !(IsLibrary(type) && typeof(Exception).IsAssignableFrom(type));

        static Plan PlanFor(Type foreign) =>
            Twins.HomeOf(foreign).Plans.Get(((RuntimeType)foreign).Id, id => MakePlan(RuntimeType.FromId(id)));

        static Plan MakePlan(Type foreign)
        {
            var plan = new Plan { Own = (RuntimeType)Twins.Of(foreign) };
            if (!plan.Own.IsSerializable && !IsLibrary(plan.Own) || plan.Own.IsAbstract)
                throw NotSerializable(plan.Own);
            bool isCustom = SerializesItself(foreign);
            if (isCustom)
                plan.Constructor = plan.Own.GetConstructor(Type.Declared, null,
                    new[] { typeof(SerializationInfo), typeof(StreamingContext) }, null);

            for (Type level = foreign; level != null; level = level.BaseType)
            {
                bool isLibrary = IsLibrary(level);
                if (!level.IsSerializable && !IsHidden(level) && level != foreign && plan.Constructor == null)
                    throw NotSerializable(level);
                if (isLibrary && !SerializesItself(level) || plan.Constructor == null)
                    plan.Fields.AddRange(Array.FindAll(level.GetFields(Type.Declared), field =>
                        !field.IsStatic && !field.IsNotSerialized));
                if (!isLibrary) AddCallbacks(plan, level);
            }
            // Two owners would both free what a hidden class points at.
            if (!foreign.IsSerializable && !foreign.IsGenericType
                && plan.Fields.Exists(field => field.FieldType == typeof(IntPtr) || field.FieldType.IsPointer))
                throw NotSerializable(foreign);
            plan.RunsOwnCode = isCustom || plan.Serializing.Count + plan.Serialized.Count > 0;
            return plan;
        }

        /// <summary>Those of a base class run first.</summary>
        static void AddCallbacks(Plan plan, Type level)
        {
            foreach (MethodInfo method in level.GetMethods(Type.Declared))
            {
                if (Marks(method, typeof(OnSerializingAttribute))) plan.Serializing.Insert(0, method);
                if (Marks(method, typeof(OnSerializedAttribute))) plan.Serialized.Insert(0, method);
            }
            foreach (MethodInfo method in Twins.Of(level).GetMethods(Type.Declared))
            {
                if (Marks(method, typeof(OnDeserializingAttribute))) plan.Deserializing.Insert(0, method);
                if (Marks(method, typeof(OnDeserializedAttribute))) plan.Deserialized.Insert(0, method);
            }
        }

        static bool Marks(MethodInfo method, Type attribute) =>
            CustomAttributes.Has(((RuntimeModule)method.Module).Id, method.MetadataToken, attribute);
    }
}
