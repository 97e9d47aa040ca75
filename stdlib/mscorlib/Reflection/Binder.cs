using System.Collections.Generic;
using System.Globalization;

namespace System.Reflection
{
    [Serializable]
    public abstract class Binder
    {
        protected Binder() { }

        public abstract FieldInfo BindToField(BindingFlags bindingAttr, FieldInfo[] match, object value,
            CultureInfo culture);

        public abstract MethodBase BindToMethod(BindingFlags bindingAttr, MethodBase[] match, ref object[] args,
            ParameterModifier[] modifiers, CultureInfo culture, string[] names, out object state);

        public abstract object ChangeType(object value, Type type, CultureInfo culture);
        public abstract void ReorderArgumentArray(ref object[] args, object state);

        public abstract MethodBase SelectMethod(BindingFlags bindingAttr, MethodBase[] match, Type[] types,
            ParameterModifier[] modifiers);

        public abstract PropertyInfo SelectProperty(BindingFlags bindingAttr, PropertyInfo[] match, Type returnType,
            Type[] indexes, ParameterModifier[] modifiers);
    }

    /// <summary>Overload resolution for reflection: identity, reference and widening primitive conversions.</summary>
    internal sealed class StandardBinder : Binder
    {
        public static readonly StandardBinder Instance = new StandardBinder();

        /// <summary>
        /// One way to call a member: for each argument, the parameter that takes it and the type it must have.
        /// </summary>
        sealed class Candidate
        {
            public MemberInfo Member;
            public ParameterInfo[] Parameters;
            public Type[] Types;
            public int[] Positions;
            public bool Expanded;
        }

        /// <summary>Picks among methods or constructors by the arguments, and calls the best.</summary>
        public static object Call(Binder binder, BindingFlags flags, MethodBase[] candidates, object target,
            object[] args, CultureInfo culture, string[] names)
        {
            Binder chooser = binder ?? Instance;
            object[] passed = args ?? new object[0];
            object state;
            MethodBase method = chooser.BindToMethod(flags, candidates, ref passed, null, culture, names, out state);
            if (method == null) throw NoMatch(candidates);
            var constructor = method as ConstructorInfo;
            object result = constructor != null ? constructor.Invoke(flags, binder, passed, culture)
                : method.Invoke(target, flags, binder, passed, culture);
            if (state != null) chooser.ReorderArgumentArray(ref passed, state);
            if (args != null && passed != args && passed.Length == args.Length) passed.CopyTo(args, 0);
            return result;
        }

        /// <summary>Fits an argument to its parameter, with the help of the caller's binder if there is one.</summary>
        public static object Fit(object value, RuntimeType type, BindingFlags flags, Binder binder, CultureInfo culture)
        {
            object fitted;
            bool mayChange = binder != null && binder != Instance && (flags & BindingFlags.ExactBinding) == 0;
            if (mayChange && !type.TryCoerce(value, out fitted)) value = binder.ChangeType(value, type, culture);
            return type.Coerce(value);
        }

        public static bool SameTypes(ParameterInfo[] left, ParameterInfo[] right)
        {
            if (left.Length != right.Length) return false;
            for (int i = 0; i < left.Length; i++)
                if (left[i].ParameterType != right[i].ParameterType) return false;
            return true;
        }

        public override MethodBase SelectMethod(BindingFlags bindingAttr, MethodBase[] match, Type[] types,
            ParameterModifier[] modifiers)
        {
            var applicable = new List<Candidate>();
            foreach (MethodBase method in match)
                AddIfTakes(applicable, method, method.GetParameters(), types, bindingAttr);
            return (MethodBase)Best(applicable, types)?.Member;
        }

        public override PropertyInfo SelectProperty(BindingFlags bindingAttr, PropertyInfo[] match, Type returnType,
            Type[] indexes, ParameterModifier[] modifiers)
        {
            if (returnType != null) match = Array.FindAll(match, property => property.PropertyType == returnType);
            if (indexes == null)
            {
                if (match.Length > 1) throw new AmbiguousMatchException();
                return match.Length == 0 ? null : match[0];
            }
            var applicable = new List<Candidate>();
            foreach (PropertyInfo property in match)
                AddIfTakes(applicable, property, property.GetIndexParameters(), indexes, bindingAttr);
            return (PropertyInfo)Best(applicable, indexes)?.Member;
        }

        public override FieldInfo BindToField(BindingFlags bindingAttr, FieldInfo[] match, object value,
            CultureInfo culture)
        {
            FieldInfo field = Array.Find(match, candidate =>
                (bindingAttr & BindingFlags.SetField) == 0 || Converts(value?.GetType(), candidate.FieldType));
            if (field == null) throw new MissingFieldException();
            return field;
        }

        public override MethodBase BindToMethod(BindingFlags bindingAttr, MethodBase[] match, ref object[] args,
            ParameterModifier[] modifiers, CultureInfo culture, string[] names, out object state)
        {
            Type[] types = Array.ConvertAll(args, argument => argument is Missing ? null : argument?.GetType());
            var applicable = new List<Candidate>();
            foreach (MethodBase method in match)
            {
                Candidate candidate = Map(method, types, names, false, bindingAttr)
                    ?? Map(method, types, names, true, bindingAttr);
                if (candidate != null) applicable.Add(candidate);
            }
            Candidate best = Best(applicable, types);
            if (best == null) throw NoMatch(match);
            state = null;
            if (best.Expanded || best.Parameters.Length != args.Length || names != null)
            {
                args = Arrange(best, args);
                state = best;
            }
            return (MethodBase)best.Member;
        }

        public override void ReorderArgumentArray(ref object[] args, object state)
        {
            var call = (Candidate)state;
            var original = new object[call.Positions.Length];
            int last = call.Parameters.Length - 1;
            for (int i = 0; i < original.Length; i++)
                original[i] = call.Expanded && call.Positions[i] == last
                    ? ((Array)args[last]).GetValue(i - last) : args[call.Positions[i]];
            args = original;
        }

        public override object ChangeType(object value, Type type, CultureInfo culture)
        {
            throw new NotSupportedException("ChangeType operation is not supported.");
        }

        static Exception NoMatch(MethodBase[] candidates)
        {
            MethodBase first = candidates[0];
            return first is ConstructorInfo
                ? new MissingMethodException("Constructor on type '" + first.DeclaringType.FullName + "' not found.")
                : new MissingMethodException(first.ReflectedType?.FullName, first.Name);
        }

        static void AddIfTakes(List<Candidate> applicable, MemberInfo member, ParameterInfo[] parameters, Type[] types,
            BindingFlags flags)
        {
            if (parameters.Length != types.Length) return;
            Type[] wanted = Array.ConvertAll(parameters, parameter => parameter.ParameterType);
            for (int i = 0; i < types.Length; i++)
                if (types[i] != wanted[i]
                    && ((flags & BindingFlags.ExactBinding) != 0 || types[i].IsByRef || !Converts(types[i], wanted[i])))
                    return;
            applicable.Add(new Candidate { Member = member, Parameters = parameters, Types = wanted });
        }

        /// <summary>
        /// Matches arguments to parameters. Named arguments come first; the others fill what they leave.
        /// </summary>
        static Candidate Map(MethodBase method, Type[] types, string[] names, bool expanded, BindingFlags flags)
        {
            ParameterInfo[] parameters = method.GetParameters();
            int last = parameters.Length - 1;
            if (expanded
                && (last < 0 || names != null || !parameters[last].IsDefined(typeof(ParamArrayAttribute), false)))
                return null;
            var call = new Candidate { Member = method, Parameters = parameters, Types = new Type[types.Length],
                Positions = new int[types.Length], Expanded = expanded };
            var filled = new bool[parameters.Length];
            for (int i = 0; i < types.Length; i++)
            {
                string name = names != null && i < names.Length ? names[i] : null;
                int position = name != null ? Array.FindIndex(parameters, parameter => parameter.Name == name)
                    : expanded && i >= last ? last : Array.IndexOf(filled, false);
                if (position < 0) return null;
                Type type = parameters[position].ParameterType;
                if (type.IsByRef || expanded && position == last) type = type.GetElementType();
                if (!Converts(types[i], type)) return null;
                filled[position] = true;
                call.Positions[i] = position;
                call.Types[i] = type;
            }
            for (int i = 0; i < (expanded ? last : parameters.Length); i++)
                if (!filled[i]
                    && !(parameters[i].IsOptional
                    && (flags & (BindingFlags.OptionalParamBinding | BindingFlags.InvokeMethod)) != 0))
                    return null;
            return call;
        }

        static object[] Arrange(Candidate call, object[] args)
        {
            var arranged = new object[call.Parameters.Length];
            int last = arranged.Length - 1;
            for (int i = 0; i < arranged.Length; i++) arranged[i] = Missing.Value;
            if (call.Expanded)
                arranged[last] = Array.CreateInstance(call.Parameters[last].ParameterType.GetElementType(),
                    Math.Max(0, args.Length - last));
            for (int i = 0; i < args.Length; i++)
            {
                if (call.Expanded && call.Positions[i] == last) ((Array)arranged[last]).SetValue(args[i], i - last);
                else arranged[call.Positions[i]] = args[i];
            }
            return arranged;
        }

        // A null type is that of a null argument, which goes anywhere.
        static bool Converts(Type from, Type to)
        {
            return from == null || to.IsAssignableFrom(from)
                || to.IsPrimitive && RuntimeType.Widens(Type.GetTypeCode(from), Type.GetTypeCode(to));
        }

        static Candidate Best(List<Candidate> applicable, Type[] types)
        {
            if (applicable.Count == 0) return null;
            foreach (Candidate candidate in applicable)
                if (applicable.TrueForAll(other => other == candidate || IsBetter(candidate, other, types)))
                    return candidate;
            throw new AmbiguousMatchException();
        }

        static bool IsBetter(Candidate candidate, Candidate other, Type[] types)
        {
            if (candidate.Expanded != other.Expanded) return other.Expanded;
            bool better = false, same = true;
            for (int i = 0; i < types.Length; i++)
            {
                Type own = candidate.Types[i], rival = other.Types[i];
                if (own == rival) continue;
                same = false;
                if (own == types[i] || rival != types[i] && Converts(own, rival)) better = true;
                else if (rival == types[i] || Converts(rival, own)) return false;
            }
            if (!same) return better;
            if (candidate.Parameters.Length != other.Parameters.Length)
                return candidate.Parameters.Length < other.Parameters.Length;
            return candidate.Member.DeclaringType != null
                && candidate.Member.DeclaringType.IsSubclassOf(other.Member.DeclaringType);
        }
    }
}
