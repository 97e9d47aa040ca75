using System.Collections.Generic;
using System.Configuration.Assemblies;
using System.Globalization;
using System.IO;
using System.Text;

namespace System.Reflection
{
    /// <summary>The identity of an assembly. Every part may be left out, as in a partial reference.</summary>
    [Serializable]
    public sealed class AssemblyName : ICloneable
    {
        byte[] publicKey, publicKeyToken;
        string codeBase;

        // Asking a library assembly where it is has a cost, so that waits until somebody wants to know.
        [NonSerialized] Assembly source;

        public AssemblyName() { }

        public AssemblyName(string assemblyName)
        {
            if (assemblyName == null) throw new ArgumentNullException(nameof(assemblyName));
            if (assemblyName.Length == 0) throw new ArgumentException("String cannot have zero length.");
            List<string> parts = Split(assemblyName);
            bool valid = parts != null && parts[0].Length > 0;
            for (int i = 1; valid && i < parts.Count; i += 2) valid = TrySet(parts[i], parts[i + 1]);
            if (!valid) throw new FileLoadException("The given assembly name or codebase was invalid.", assemblyName);
            Name = parts[0];
        }

        internal AssemblyName(string displayName, byte[] publicKey, int architecture, Assembly source)
            : this(displayName)
        {
            this.publicKey = publicKey;
            this.source = source;
            Flags |= AssemblyNameFlags.PublicKey;
            HashAlgorithm = AssemblyHashAlgorithm.SHA1;
            ProcessorArchitecture = (ProcessorArchitecture)architecture;
        }

        public static AssemblyName GetAssemblyName(string assemblyFile)
        {
            if (assemblyFile == null) throw new ArgumentNullException(nameof(assemblyFile));
            string path = Path.GetFullPath(assemblyFile);
            byte[] image = File.ReadAllBytes(path);
            return new AssemblyName(Metadata.ImageDisplayName(image, path), Metadata.ImagePublicKey(image, path),
                RuntimeAssembly.ImageArchitecture(image), null) { CodeBase = RuntimeAssembly.FileScheme + path };
        }

        public static bool ReferenceMatchesDefinition(AssemblyName reference, AssemblyName definition)
        {
            if (reference == null || definition == null)
                throw new ArgumentNullException(reference == null ? nameof(reference) : nameof(definition));
            return string.Equals(reference.Name, definition.Name, StringComparison.OrdinalIgnoreCase);
        }

        public string Name { get; set; }
        public Version Version { get; set; }
        public string CultureName { get; set; }
        public StrongNameKeyPair KeyPair { get; set; }
        public AssemblyNameFlags Flags { get; set; }
        public AssemblyContentType ContentType { get; set; }
        public AssemblyHashAlgorithm HashAlgorithm { get; set; }
        public ProcessorArchitecture ProcessorArchitecture { get; set; }

        public AssemblyVersionCompatibility VersionCompatibility { get; set; } =
            AssemblyVersionCompatibility.SameMachine;

        public string CodeBase
        {
            get { return source != null ? source.CodeBase : codeBase; }
            set { codeBase = value; source = null; }
        }

        public string EscapedCodeBase => CodeBase?.Replace("%", "%25").Replace(" ", "%20").Replace("#", "%23");

        public CultureInfo CultureInfo
        {
            get { return CultureName == null ? null : new CultureInfo(CultureName); }
            set { CultureName = value?.Name; }
        }

        public byte[] GetPublicKey() => publicKey;
        public void SetPublicKeyToken(byte[] publicKeyToken) { this.publicKeyToken = publicKeyToken; }

        public byte[] GetPublicKeyToken() => publicKeyToken
            ?? (publicKey == null || publicKey.Length == 0 ? publicKey : Metadata.PublicKeyToken(publicKey));

        public void SetPublicKey(byte[] publicKey)
        {
            this.publicKey = publicKey;
            publicKeyToken = null;
            Flags = publicKey == null ? Flags & ~AssemblyNameFlags.PublicKey : Flags | AssemblyNameFlags.PublicKey;
        }

        public object Clone() => MemberwiseClone();
        public override string ToString() => Name == null ? base.ToString() : FullName;

        public string FullName
        {
            get
            {
                if (Name == null) return "";
                var text = new StringBuilder();
                foreach (char c in Name) (",=\"'\\".IndexOf(c) >= 0 ? text.Append('\\') : text).Append(c);
                if (Version != null) text.Append(", Version=").Append(Version);
                if (CultureName != null)
                    text.Append(", Culture=").Append(CultureName.Length == 0 ? "neutral" : CultureName);
                byte[] token = GetPublicKeyToken();
                if (token != null)
                {
                    text.Append(token.Length == 0 ? ", PublicKeyToken=null" : ", PublicKeyToken=");
                    foreach (byte part in token) text.Append(part.ToString("x2"));
                }
                if ((Flags & AssemblyNameFlags.Retargetable) != 0) text.Append(", Retargetable=Yes");
                return text.ToString();
            }
        }

        /// <summary>The simple name, then each key and its value; null if the text is not of that form.</summary>
        static List<string> Split(string text)
        {
            var parts = new List<string>();
            var part = new StringBuilder();
            char quote = '\0';
            for (int i = 0; i < text.Length; i++)
            {
                char c = text[i];
                if (c == '\\' && i + 1 < text.Length) part.Append(text[++i]);
                else if (quote == '\0' ? c == '"' || c == '\'' : c == quote) quote = quote == '\0' ? c : '\0';
                else if (quote != '\0' || c != ',' && c != '=') part.Append(c);
                else if (c != (parts.Count % 2 == 0 ? ',' : '=')) return null;
                else
                {
                    parts.Add(part.ToString().Trim());
                    part.Length = 0;
                }
            }
            parts.Add(part.ToString().Trim());
            return quote == '\0' && parts.Count % 2 == 1 ? parts : null;
        }

        bool TrySet(string key, string value)
        {
            switch (key.ToLowerInvariant())
            {
                case "version":
                    Version version;
                    bool valid = Version.TryParse(value, out version);
                    Version = version;
                    return valid;
                case "culture":
                    CultureName = value.ToLowerInvariant() == "neutral" ? "" : value;
                    return true;
                case "publickeytoken":
                    publicKeyToken = ParseHex(value);
                    return publicKeyToken != null && (publicKeyToken.Length == 0 || publicKeyToken.Length == 8);
                case "publickey":
                    SetPublicKey(ParseHex(value));
                    return publicKey != null;
                case "retargetable":
                    if (value.ToLowerInvariant() == "yes") Flags |= AssemblyNameFlags.Retargetable;
                    return true;
                case "processorarchitecture":
                    ProcessorArchitecture architecture;
                    bool known = Enum.TryParse(value, true, out architecture);
                    ProcessorArchitecture = architecture;
                    return known;
                default:
                    return true;
            }
        }

        static byte[] ParseHex(string text)
        {
            if (text.ToLowerInvariant() == "null") return new byte[0];
            var bytes = new byte[text.Length / 2];
            for (int i = 0; i < bytes.Length; i++)
                if (!byte.TryParse(text.Substring(2 * i, 2), NumberStyles.AllowHexSpecifier,
                    CultureInfo.InvariantCulture, out bytes[i]))
                    return null;
            return text.Length % 2 == 0 ? bytes : null;
        }
    }
}
