using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace System.Runtime.InteropServices
{
    /// A struct or class with sequential or explicit layout, as C lays it out.
    internal sealed unsafe class NativeStructure : NativeType
    {
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private static readonly Dictionary<Type, NativeStructure> known = new Dictionary<Type, NativeStructure>();

        private sealed class Member
        {
            public FieldInfo Field;
            public NativeType Type;
            public int Offset;
        }

        private readonly RuntimeType type;
        private readonly List<Member> members = new List<Member>();
        public readonly bool IsBlittable = true;

        public static NativeStructure Of(Type type)
        {
            lock (known)
            {
                if (known.TryGetValue(type, out var layout))
                    return layout
                        ?? throw Error.Argument("Type '" + type + "' contains itself, so it has no native layout.");
                known[type] = null;
                try { return known[type] = new NativeStructure(type); }
                finally { if (known[type] == null) known.Remove(type); }
            }
        }

        private NativeStructure(Type managed)
        {
            type = RuntimeType.From(managed);
            Size = 0;
            Alignment = 1;
            if (!type.IsValueType && type.BaseType != typeof(object))
            {
                var parent = Of(type.BaseType);
                members.AddRange(parent.members);
                Size = parent.Size;
                Alignment = parent.Alignment;
                IsBlittable = parent.IsBlittable;
            }
            int[] declared = Machine.DeclaredLayout(type.Id);
            int packing = declared[0] == 0 ? 8 : declared[0], start = Size;
            bool wide = (type.Attributes & TypeAttributes.StringFormatMask) == TypeAttributes.UnicodeClass;
            foreach (var field in type.GetFields(Declared))
            {
                int id = (int)field.FieldHandle.Value;
                var native = Of(field.FieldType, Machine.MarshalDescriptor(id), wide, true);
                int alignment = Math.Min(native.Alignment, packing);
                int offset = type.IsExplicitLayout ? start + Machine.DeclaredOffset(id) : Align(Size, alignment);
                members.Add(new Member { Field = field, Type = native, Offset = offset });
                Size = Math.Max(Size, offset + native.Size);
                Alignment = Math.Max(Alignment, alignment);
                IsBlittable &= native is NativeBits || (native as NativeStructure)?.IsBlittable == true;
            }
            Size = Math.Max(1, declared[1] == 0 ? Align(Size, Alignment) : Math.Max(Size, start + declared[1]));
        }

        private static int Align(int offset, int alignment) => (offset + alignment - 1) / alignment * alignment;

        public int OffsetOf(string name) => members.Find(member => member.Field.Name == name)?.Offset ?? -1;

        /// Copying such a value whole also carries fixed buffers, which have one field but many elements.
        private bool IsPlainValue => IsBlittable && type.IsValueType;

        public override void Write(object value, byte* native)
        {
            if (value == null) return;
            if (IsPlainValue) NativeMemory.Move(ref *native, ref Intrinsics.ObjectData(value), Size);
            else foreach (var member in members)
                member.Type.Write(member.Field.GetValue(value), native + member.Offset);
        }

        public override object Read(byte* native, object original)
        {
            object value = original == null || type.IsValueType ? type.Allocate() : original;
            if (IsPlainValue) NativeMemory.Move(ref Intrinsics.ObjectData(value), ref *native, Size);
            else foreach (var member in members)
                member.Field.SetValue(value, member.Type.Read(native + member.Offset, null));
            return value;
        }

        public override void Free(byte* native)
        {
            foreach (var member in members) member.Type.Free(native + member.Offset);
        }

        public override void FindIntegers(int offset, ref long words)
        {
            foreach (var member in members) member.Type.FindIntegers(offset + member.Offset, ref words);
        }
    }
}
