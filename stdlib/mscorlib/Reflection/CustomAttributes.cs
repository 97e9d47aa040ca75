using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Reflection
{
    /// <summary>
    /// Finds the custom attributes of assemblies, modules, members and parameters, and applies the rules of
    /// inheritance.
    /// </summary>
    internal static class CustomAttributes
    {
        public const int AssemblyToken = 0x20000001;

        /// <summary>New attribute objects, in an array of <paramref name="attributeType"/>.</summary>
        public static object[] Of(object target, Type attributeType, bool inherit)
        {
            List<CustomAttributeData> found = Find(target, attributeType, inherit);
            bool fits = !attributeType.IsValueType && !attributeType.ContainsGenericParameters;
            var attributes = (object[])Array.CreateInstance(fits ? attributeType : typeof(object), found.Count);
            for (int i = 0; i < attributes.Length; i++) attributes[i] = found[i].Instantiate();
            return attributes;
        }

        public static bool IsDefined(object target, Type attributeType, bool inherit) =>
            Find(target, attributeType, inherit).Count > 0;

        public static IList<CustomAttributeData> DataOf(object target)
        {
            if (target == null) throw new ArgumentNullException(nameof(target));
            return new ReadOnlyCollection<CustomAttributeData>(Declared(target));
        }

        /// <summary>A test for an attribute of exactly one type, which makes no reflection objects.</summary>
        public static bool Has(int module, int token, Type attributeType)
        {
            foreach (int attribute in Metadata.AttributeTokens(module, token))
            {
                int constructor = Metadata.AttributeConstructor(module, attribute);
                if (constructor != 0 && Metadata.MethodOwner(constructor) == ((RuntimeType)attributeType).Id)
                    return true;
            }
            return false;
        }

        /// <summary>A decimal or date default value, which metadata can hold only as an attribute.</summary>
        public static object ConstantOf(ParameterInfo parameter)
        {
            foreach (CustomAttributeData data in Declared(parameter))
            {
                string name = data.AttributeType.FullName;
                if (name == "System.Runtime.CompilerServices.DecimalConstantAttribute"
                    || name == "System.Runtime.CompilerServices.DateTimeConstantAttribute")
                    return data.AttributeType.GetProperty("Value").GetValue(data.Instantiate());
            }
            return null;
        }

        /// <summary>Whether the object stands for metadata, and is not of a class that a program derived.</summary>
        public static bool IsOurs(object target) => target.GetType().Module == typeof(object).Module;

        static List<CustomAttributeData> Find(object target, Type attributeType, bool inherit)
        {
            if (attributeType == null) throw new ArgumentNullException(nameof(attributeType));
            List<CustomAttributeData> found =
                Declared(target).FindAll(data => attributeType.IsAssignableFrom(data.AttributeType));
            for (target = inherit ? Parent(target) : null; target != null; target = Parent(target))
            {
                int nearer = found.Count;
                foreach (CustomAttributeData data in Declared(target))
                {
                    Type type = data.AttributeType;
                    if (!attributeType.IsAssignableFrom(type) || !Usage(type, "Inherited", true)) continue;
                    if (Usage(type, "AllowMultiple", false)
                        || found.FindIndex(0, nearer, other => other.AttributeType == type) < 0)
                        found.Add(data);
                }
            }
            return found;
        }

        static object Parent(object target) =>
            (object)(target as MemberInfo)?.Inherited ?? (target as RuntimeParameterInfo)?.Inherited;

        /// <summary>A property of the nearest <c>AttributeUsage</c> on an attribute class.</summary>
        static bool Usage(Type type, string property, bool otherwise)
        {
            for (; type != null && type != typeof(Attribute); type = type.BaseType)
            {
                CustomAttributeData usage =
                    Declared(type).Find(data => data.AttributeType == typeof(AttributeUsageAttribute));
                if (usage == null) continue;
                foreach (CustomAttributeNamedArgument argument in usage.NamedArguments)
                    if (argument.MemberName == property) return (bool)argument.TypedValue.Value;
                break;
            }
            return otherwise;
        }

        static List<CustomAttributeData> Declared(object target)
        {
            var found = new List<CustomAttributeData>();
            var member = target as MemberInfo;
            var parameter = target as RuntimeParameterInfo;
            if (member != null) Add(found, member.Module, member.MetadataToken, member.PseudoAttributes);
            else if (parameter != null)
                Add(found, parameter.Member.Module, parameter.MetadataToken, parameter.PseudoAttributes);
            else if (target is Assembly) Add(found, ((Assembly)target).ManifestModule, AssemblyToken, null);
            else if (target is Module) Add(found, (Module)target, ((Module)target).MetadataToken, null);
            return found;
        }

        static void Add(List<CustomAttributeData> found, Module module, int token, Attribute[] pseudo)
        {
            int id = ((RuntimeModule)module).Id;
            foreach (int attribute in Metadata.AttributeTokens(id, token))
                if (Metadata.AttributeConstructor(id, attribute) != 0)
                    found.Add(new CustomAttributeData(id, attribute));
            if (pseudo != null)
                foreach (Attribute attribute in pseudo) found.Add(new CustomAttributeData(attribute));
        }
    }
}
