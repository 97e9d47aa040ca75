using System.Collections.Generic;
using System.IO;
using System.Text;

namespace System.Reflection
{
    /// <summary>Finds the type for a name such as <c>Outer+Inner`1[[System.Int32, mscorlib]][], Library</c>.</summary>
    internal sealed class TypeNameParser
    {
        const string Special = ",+&*[]\\";
        const int MaximumNesting = 64;

        /// <summary>
        /// A name as written; it cannot be looked up before its assembly, which comes last, is known.
        /// </summary>
        sealed class Syntax
        {
            public readonly List<string> Path = new List<string>();
            public readonly List<Syntax> Arguments = new List<Syntax>();
            public readonly List<Converter<Type, Type>> Suffixes = new List<Converter<Type, Type>>();
            public string AssemblyName;
        }

        readonly string text;
        readonly RuntimeAssembly home;
        readonly bool throwOnError, ignoreCase;
        int position;

        TypeNameParser(string text, RuntimeAssembly home, bool throwOnError, bool ignoreCase)
        {
            this.text = text;
            this.home = home;
            this.throwOnError = throwOnError;
            this.ignoreCase = ignoreCase;
        }

        /// <summary>
        /// Looks in <paramref name="home"/>; a name that is <paramref name="free"/> may also be of the core library, or
        /// give its assembly.
        /// </summary>
        public static Type Find(string typeName, RuntimeAssembly home, bool free, bool throwOnError, bool ignoreCase)
        {
            if (typeName == null) throw new ArgumentNullException(nameof(typeName));
            var parser = new TypeNameParser(typeName, home, throwOnError, ignoreCase);
            Syntax syntax = parser.Parse(free, 0);
            if (syntax != null && parser.position == typeName.Length) return parser.Resolve(syntax, free);
            if (!throwOnError) return null;
            if (typeName.Length == 0) throw NotFound(typeName, home);
            throw new ArgumentException("The type name '" + typeName + "' is not valid.", nameof(typeName));
        }

        public static string Escape(string name)
        {
            if (name.IndexOfAny(Special.ToCharArray()) < 0) return name;
            var escaped = new StringBuilder();
            foreach (char c in name) (Special.IndexOf(c) >= 0 ? escaped.Append('\\') : escaped).Append(c);
            return escaped.ToString();
        }

        char Peek(int ahead) => position + ahead < text.Length ? text[position + ahead] : '\0';

        bool Take(char c)
        {
            while (Peek(0) == ' ') position++;
            if (Peek(0) != c) return false;
            position++;
            return true;
        }

        Syntax Parse(bool qualified, int depth)
        {
            var syntax = new Syntax();
            do syntax.Path.Add(ParseIdentifier()); while (Take('+'));
            if (syntax.Path.Contains("") || depth > MaximumNesting) return null;
            if (Peek(0) == '[' && ",*]".IndexOf(Peek(1)) < 0 && !ParseArguments(syntax, depth)) return null;
            if (!ParseSuffixes(syntax)) return null;
            if (qualified && Take(','))
            {
                int end = depth == 0 ? text.Length : text.IndexOf(']', position);
                if (end <= position) return null;
                syntax.AssemblyName = text.Substring(position, end - position).Trim();
                position = end;
            }
            return syntax;
        }

        string ParseIdentifier()
        {
            var name = new StringBuilder();
            while (Peek(0) == ' ') position++;
            for (; position < text.Length; position++)
            {
                if (Peek(0) == '\\' && position + 1 < text.Length) position++;
                else if (Special.IndexOf(Peek(0)) >= 0) break;
                name.Append(Peek(0));
            }
            return name.ToString();
        }

        bool ParseArguments(Syntax syntax, int depth)
        {
            Take('[');
            do
            {
                bool bracketed = Take('[');
                Syntax argument = Parse(bracketed, depth + 1);
                if (argument == null || bracketed && !Take(']')) return false;
                syntax.Arguments.Add(argument);
            }
            while (Take(','));
            return Take(']');
        }

        bool ParseSuffixes(Syntax syntax)
        {
            while (true)
            {
                if (Take('*')) syntax.Suffixes.Add(type => type.MakePointerType());
                else if (Take('&')) syntax.Suffixes.Add(type => type.MakeByRefType());
                else if (!Take('[')) return true;
                else if (Take(']')) syntax.Suffixes.Add(type => type.MakeArrayType());
                else
                {
                    int rank = 1;
                    for (Take('*'); Take(','); Take('*')) rank++;
                    if (!Take(']')) return false;
                    syntax.Suffixes.Add(type => type.MakeArrayType(rank));
                }
            }
        }

        Type Resolve(Syntax syntax, bool free)
        {
            RuntimeAssembly assembly = home;
            if (syntax.AssemblyName != null)
            {
                try { assembly = RuntimeAssembly.Load(syntax.AssemblyName, home); }
                catch (FileNotFoundException) when (!throwOnError) { return null; }
            }
            Type type = assembly.FindType(syntax.Path[0], ignoreCase);
            if (type == null && free && syntax.AssemblyName == null)
                type = ((RuntimeAssembly)typeof(object).Assembly).FindType(syntax.Path[0], ignoreCase);
            if (type == null && free)
                type = AppDomain.ResolveType(syntax.Path[0], assembly)?.FindType(syntax.Path[0], ignoreCase);
            for (int i = 1; i < syntax.Path.Count; i++)
                type = type?.GetNestedType(syntax.Path[i],
                    ignoreCase ? Type.AllMembers | BindingFlags.IgnoreCase : Type.AllMembers);
            if (type == null)
            {
                if (throwOnError) throw NotFound(string.Join("+", syntax.Path.ToArray()), assembly);
                return null;
            }
            if (syntax.Arguments.Count > 0)
            {
                Type[] arguments = syntax.Arguments.ConvertAll(argument => Resolve(argument, true)).ToArray();
                if (Array.IndexOf(arguments, null) >= 0
                    || !throwOnError && arguments.Length != type.GetGenericArguments().Length)
                    return null;
                type = type.MakeGenericType(arguments);
            }
            foreach (Converter<Type, Type> suffix in syntax.Suffixes) type = suffix(type);
            return type;
        }

        static Exception NotFound(string name, Assembly assembly) =>
            new TypeLoadException("Could not load type '" + name + "' from assembly '" + assembly.FullName + "'.");
    }
}
