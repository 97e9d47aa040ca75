using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace System.Reflection
{
    [Serializable]
    public partial class ParameterInfo : ICustomAttributeProvider
    {
        protected ParameterAttributes AttrsImpl;
        protected Type ClassImpl;
        protected object DefaultValueImpl;
        protected MemberInfo MemberImpl;
        protected string NameImpl;
        protected int PositionImpl;

        protected ParameterInfo() { }

        internal ParameterInfo(MemberInfo member, int position, Type type, string name)
        {
            MemberImpl = member;
            PositionImpl = position;
            ClassImpl = type;
            NameImpl = name;
        }

        public virtual ParameterAttributes Attributes => AttrsImpl;
        public virtual Type ParameterType => ClassImpl;
        public virtual MemberInfo Member => MemberImpl;
        public virtual string Name => NameImpl;
        public virtual int Position => PositionImpl;
        public virtual int MetadataToken => 0x08000000;
        public virtual object DefaultValue => DefaultValueImpl;
        public virtual object RawDefaultValue => DefaultValue is Enum ? ((Enum)DefaultValue).Number : DefaultValue;
        public virtual bool HasDefaultValue => !(DefaultValue is DBNull || DefaultValue is Missing);

        public bool IsIn => (Attributes & ParameterAttributes.In) != 0;
        public bool IsOut => (Attributes & ParameterAttributes.Out) != 0;
        public bool IsLcid => (Attributes & ParameterAttributes.Lcid) != 0;
        public bool IsRetval => (Attributes & ParameterAttributes.Retval) != 0;
        public bool IsOptional => (Attributes & ParameterAttributes.Optional) != 0;

        public virtual Type[] GetRequiredCustomModifiers() => ModifiersThatAre(true);
        public virtual Type[] GetOptionalCustomModifiers() => ModifiersThatAre(false);

        Type[] ModifiersThatAre(bool required)
        {
            MethodBase method = Member as MethodBase ?? (Member as PropertyInfo)?.GetAccessors(true)[0];
            return Modifiers.Of(method)?.At(Position + 1, required) ?? Type.EmptyTypes;
        }

        public virtual IList<CustomAttributeData> GetCustomAttributesData() => Reflection.CustomAttributes.DataOf(this);
        public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

        public override string ToString() => RuntimeType.SignatureName(ParameterType) + " " + Name;
    }

    internal sealed class RuntimeParameterInfo : ParameterInfo
    {
        readonly int token;

        /// <summary>
        /// The position of a result is -1, and the token is 0 if metadata has no row for the parameter.
        /// </summary>
        internal RuntimeParameterInfo(MemberInfo member, int position, Type type, int token)
            : base(member, position, type, null)
        {
            this.token = token;
            if (token == 0) return;
            AttrsImpl = (ParameterAttributes)Metadata.RowFlags(ModuleId, token);
            if (position >= 0) NameImpl = Metadata.RowName(ModuleId, token);
        }

        internal int ModuleId => ((RuntimeModule)Member.Module).Id;

        public override int MetadataToken => token == 0 ? base.MetadataToken : token;

        public override object DefaultValue
        {
            get
            {
                if ((Attributes & ParameterAttributes.HasDefault) != 0)
                    return BlobReader.Constant(ModuleId, token, ParameterType);
                return Reflection.CustomAttributes.ConstantOf(this)
                    ?? (IsOptional ? (object)Missing.Value : DBNull.Value);
            }
        }

        /// <summary>The same parameter of the method that this one's overrides.</summary>
        internal ParameterInfo Inherited
        {
            get
            {
                var method = Member.Inherited as MethodInfo;
                return method == null ? null : Position < 0 ? method.ReturnParameter : method.GetParameters()[Position];
            }
        }

        internal Attribute[] PseudoAttributes
        {
            get
            {
                var found = new List<Attribute>();
                if (IsIn) found.Add(new InAttribute());
                if (IsOut) found.Add(new OutAttribute());
                if (IsOptional) found.Add(new OptionalAttribute());
                return found.ToArray();
            }
        }
    }

    [Serializable]
    public struct ParameterModifier
    {
        readonly bool[] byRef;

        public ParameterModifier(int parameterCount)
        {
            if (parameterCount <= 0) throw new ArgumentException("Must specify one or more parameters.");
            byRef = new bool[parameterCount];
        }

        public bool this[int index]
        {
            get { return byRef[index]; }
            set { byRef[index] = value; }
        }
    }
}
