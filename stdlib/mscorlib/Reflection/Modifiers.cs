using System.Collections.Generic;
using System.Reflection.Emit;

namespace System.Reflection
{
    /// <summary>The custom modifiers of a signature. Position 0 is a method's result, or a field's type.</summary>
    internal sealed class Modifiers
    {
        public struct Entry
        {
            public int Position;
            public bool IsRequired;
            public Type Type;
        }

        /// <summary>Those of one position are in the order of the signature.</summary>
        public readonly List<Entry> Entries = new List<Entry>();

        public Modifiers(Type[] firstRequired, Type[] firstOptional, Type[][] restRequired, Type[][] restOptional)
        {
            Add(0, false, firstOptional);
            Add(0, true, firstRequired);
            for (int i = 0; i < restOptional?.Length; i++) Add(i + 1, false, restOptional[i]);
            for (int i = 0; i < restRequired?.Length; i++) Add(i + 1, true, restRequired[i]);
        }

        /// <summary>Three numbers for each: the position, whether it is required, and a type.</summary>
        Modifiers(int[] loaded)
        {
            for (int i = 0; i < loaded.Length; i += 3)
                Add(loaded[i], loaded[i + 1] != 0, new Type[] { RuntimeType.FromId(loaded[i + 2]) });
        }

        public static Modifiers Of(FieldInfo field) => field is RuntimeFieldInfo
            ? new Modifiers(Metadata.FieldModifiers((int)field.FieldHandle.value)) : (field as FieldBuilder)?.Modifiers;

        public static Modifiers Of(MethodBase method) => method is RuntimeMethodInfo || method is RuntimeConstructorInfo
            ? new Modifiers(Metadata.MethodModifiers(RuntimeMethod.IdOf(method)))
            : (method as MethodBuilder)?.Modifiers;

        /// <summary>Reflection lists them from the one nearest to the type.</summary>
        public Type[] At(int position, bool isRequired)
        {
            List<Entry> found = Entries.FindAll(entry => entry.Position == position && entry.IsRequired == isRequired);
            found.Reverse();
            return found.ConvertAll(entry => entry.Type).ToArray();
        }

        void Add(int position, bool isRequired, Type[] types)
        {
            foreach (Type type in Unfinished.Copy(types))
                Entries.Add(new Entry { Position = position, IsRequired = isRequired, Type = type });
        }
    }
}
