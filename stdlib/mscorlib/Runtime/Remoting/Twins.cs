using System.IO;
using System.Reflection;
using System.Security;

namespace System.Runtime.Remoting
{
    /// <summary>Finds the current domain's own copy of another domain's assembly, type or member.</summary>
    internal static class Twins
    {
        static bool IsOwn(Type type)
        {
            int domain = Domains.OfType(((RuntimeType)type).Id);
            return domain == Domains.Shared || domain == Border.Here.Domain;
        }

        public static Assembly Of(Assembly foreign)
        {
            string name = foreign.FullName;
            Assembly loaded =
                Array.Find(AppDomain.CurrentDomain.GetAssemblies(), assembly => assembly.FullName == name);
            loaded = loaded ?? RuntimeAssembly.FromId(Domains.AdoptProgram(name));
            if (loaded != null) return loaded;
            if (Grants.OfDomain == null && Domains.IsSandboxed(((RuntimeAssembly)foreign).Id) && !IsNamedHere(name))
                throw new Serialization.SerializationException("Nothing of '" + name + "' can leave its sandbox: it "
                    + "would run with full trust in a domain that has neither loaded it nor refers to it.");
            return Assembly.Load(name);
        }

        public static Neighbour HomeOf(Type type) => Neighbour.Of(Domains.OfType(((RuntimeType)type).Id));

        public static Type Of(Type foreign) =>
            IsOwn(foreign) ? foreign
            : HomeOf(foreign).TwinTypes.Get(((RuntimeType)foreign).Id, id => FindType(RuntimeType.FromId(id)));

        public static FieldInfo Of(FieldInfo foreign) =>
            IsOwn(foreign.DeclaringType) ? foreign
            : HomeOf(foreign.DeclaringType).TwinFields.Get((int)foreign.FieldHandle.value,
                id => FindField(RuntimeFieldInfo.FromId(id)));

        public static MethodBase Of(MethodBase foreign) => OfMethod(RuntimeMethod.IdOf(foreign));

        public static MethodBase OfMethod(int foreign) =>
            Neighbour.Of(Domains.OfMethod(foreign)).TwinMethods
                .Get(foreign, id => FindMethod(RuntimeMethod.FromId(id)));

        static Type FindType(Type foreign)
        {
            switch (((RuntimeType)foreign).Shape)
            {
                case TypeShape.Vector: return Of(foreign.GetElementType()).MakeArrayType();
                case TypeShape.Array: return Of(foreign.GetElementType()).MakeArrayType(foreign.GetArrayRank());
                case TypeShape.Pointer: return Of(foreign.GetElementType()).MakePointerType();
                case TypeShape.ByRef: return Of(foreign.GetElementType()).MakeByRefType();
                case TypeShape.Instance: return Of(foreign.GetGenericTypeDefinition()).MakeGenericType(
                    ArgumentsOf(foreign.GetGenericArguments()));
                case TypeShape.Parameter:
                    Type[] siblings = foreign.DeclaringMethod == null ? Of(foreign.DeclaringType).GetGenericArguments()
                        : Of(foreign.DeclaringMethod).GetGenericArguments();
                    return siblings[foreign.GenericParameterPosition];
                default: return Of(foreign.Assembly).GetType(foreign.FullName, true);
            }
        }

        static Type[] ArgumentsOf(Type[] foreign) => Array.ConvertAll(foreign, type => Of(type));

        static FieldInfo FindField(FieldInfo foreign)
        {
            FieldInfo own = Of(foreign.DeclaringType).GetField(foreign.Name, Type.Declared);
            if (own == null) throw new MissingFieldException(foreign.DeclaringType.FullName, foreign.Name);
            return own;
        }

        static MethodBase FindMethod(MethodBase foreign)
        {
            if (foreign.IsGenericMethod && !foreign.IsGenericMethodDefinition)
                return ((MethodInfo)Of(((MethodInfo)foreign).GetGenericMethodDefinition())).MakeGenericMethod(
                    ArgumentsOf(foreign.GetGenericArguments()));
            if (foreign.DeclaringType == null || (foreign.MetadataToken & 0xFFFFFF) == 0)
                throw new Serialization.SerializationException(
                    "The method " + foreign.Name + " cannot leave its application domain.");
            if (IsOwn(foreign.DeclaringType)) return foreign;
            string signature = foreign.Typical.ToString();
            MemberInfo[] candidates = Of(foreign.DeclaringType).GetMember(foreign.Name,
                MemberTypes.Method | MemberTypes.Constructor, Type.Declared);
            candidates =
                Array.FindAll(candidates, candidate => ((MethodBase)candidate).Typical.ToString() == signature);
            if (candidates.Length == 0) throw new MissingMethodException(foreign.DeclaringType.FullName, foreign.Name);
            return (MethodBase)(Array.Find(candidates, candidate => candidate.MetadataToken == foreign.MetadataToken)
                ?? candidates[0]);
        }

        /// <summary>
        /// The class for a proxy: the nearest ancestor that code in this domain can name. A plug-in's own assembly
        /// thus stays out of a host that knows it only by a base class or an interface.
        /// </summary>
        public static RuntimeType NearestKnown(Type foreign)
        {
            for (; ; foreign = foreign.BaseType)
            {
                try
                {
                    if (IsKnown(foreign)) return (RuntimeType)Of(foreign);
                }
                catch (Exception failure) when (failure is IOException || failure is TypeLoadException
                    || failure is BadImageFormatException) { }
            }
        }

        static bool IsKnown(Type foreign)
        {
            if (IsOwn(foreign)) return true;
            if (foreign.HasElementType) return IsKnown(foreign.GetElementType());
            if (foreign.IsConstructedGenericType)
                return IsKnown(foreign.GetGenericTypeDefinition())
                    && Array.TrueForAll(foreign.GetGenericArguments(), IsKnown);
            return IsNamedHere(foreign.Assembly.FullName);
        }

        /// <summary>Whether this domain has loaded an assembly, or one that refers to it.</summary>
        static bool IsNamedHere(string name)
        {
            foreach (Assembly loaded in AppDomain.CurrentDomain.GetAssemblies())
                if (loaded.FullName == name
                    || Array.IndexOf(Metadata.AssemblyReferences(((RuntimeAssembly)loaded).Id), name) >= 0)
                    return true;
            return false;
        }
    }
}
