namespace System.Reflection
{
    [Serializable]
    public abstract partial class EventInfo : MemberInfo
    {
        protected EventInfo() { }

        public override MemberTypes MemberType => MemberTypes.Event;
        public abstract EventAttributes Attributes { get; }
        public virtual Type EventHandlerType => AddMethod.GetParameters()[0].ParameterType;
        public virtual bool IsMulticast => typeof(MulticastDelegate).IsAssignableFrom(EventHandlerType);
        public bool IsSpecialName => (Attributes & EventAttributes.SpecialName) != 0;

        public abstract MethodInfo GetAddMethod(bool nonPublic);
        public abstract MethodInfo GetRemoveMethod(bool nonPublic);
        public abstract MethodInfo GetRaiseMethod(bool nonPublic);
        public virtual MethodInfo[] GetOtherMethods(bool nonPublic) { throw NotOverridden(); }
        public MethodInfo GetAddMethod() => GetAddMethod(false);
        public MethodInfo GetRemoveMethod() => GetRemoveMethod(false);
        public MethodInfo GetRaiseMethod() => GetRaiseMethod(false);
        public MethodInfo[] GetOtherMethods() => GetOtherMethods(false);
        public virtual MethodInfo AddMethod => GetAddMethod(true);
        public virtual MethodInfo RemoveMethod => GetRemoveMethod(true);
        public virtual MethodInfo RaiseMethod => GetRaiseMethod(true);

        public virtual void AddEventHandler(object target, Delegate handler) => Call(GetAddMethod(), target, handler);

        public virtual void RemoveEventHandler(object target, Delegate handler) =>
            Call(GetRemoveMethod(), target, handler);

        void Call(MethodInfo accessor, object target, Delegate handler)
        {
            if (accessor == null)
                throw new InvalidOperationException("The event " + Name + " has no public accessor for this.");
            accessor.Invoke(target, new object[] { handler });
        }
    }

    internal sealed partial class RuntimeEventInfo : EventInfo
    {
        readonly Association association;

        internal RuntimeEventInfo(Association association) { this.association = association; }

        public override string Name => association.Name;
        public override Type DeclaringType => association.Owner;
        public override Type ReflectedType => association.Reflected;
        public override int MetadataToken => association.Token;
        public override EventAttributes Attributes => (EventAttributes)association.Flags;
        public override Type EventHandlerType => association.Type;
        public override MethodInfo GetAddMethod(bool nonPublic) => association.Accessor(Semantics.AddOn, nonPublic);

        public override MethodInfo GetRemoveMethod(bool nonPublic) =>
            association.Accessor(Semantics.RemoveOn, nonPublic);

        public override MethodInfo GetRaiseMethod(bool nonPublic) => association.Accessor(Semantics.Fire, nonPublic);

        public override MethodInfo[] GetOtherMethods(bool nonPublic) =>
            association.Accessors(Semantics.Other, nonPublic);

        internal override BindingFlags Binding => association.Binding;
        internal override MemberInfo Inherited => association.OverriddenOwner?.GetEvent(Name, Type.Declared);

        public override bool Equals(object obj) => association.SameAs((obj as RuntimeEventInfo)?.association);
        public override int GetHashCode() => association.Token;
        public override string ToString() => RuntimeType.SignatureName(EventHandlerType) + " " + Name;
    }
}
