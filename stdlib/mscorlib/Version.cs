namespace System
{
    [Serializable]
    public sealed class Version : ICloneable, IComparable, IComparable<Version>, IEquatable<Version>
    {
        public Version() { }

        public Version(int major, int minor)
        {
            Major = Checked(major, "major");
            Minor = Checked(minor, "minor");
        }

        public Version(int major, int minor, int build) : this(major, minor) => Build = Checked(build, "build");
        public Version(int major, int minor, int build, int revision) : this(major, minor, build) =>
            Revision = Checked(revision, "revision");

        public Version(string version)
        {
            string[] parts = (version ?? throw Error.Null("version")).Split('.');
            if (parts.Length < 2 || parts.Length > 4)
                throw Error.Argument("Version string portion was too short or too long.");
            Major = Number(parts[0]);
            Minor = Number(parts[1]);
            if (parts.Length > 2) Build = Number(parts[2]);
            if (parts.Length > 3) Revision = Number(parts[3]);
        }

        public int Major { get; }
        public int Minor { get; }
        public int Build { get; } = -1;
        public int Revision { get; } = -1;
        public short MajorRevision => (short)(Revision >> 16);
        public short MinorRevision => (short)Revision;
        private int FieldCount => Build < 0 ? 2 : Revision < 0 ? 3 : 4;

        public static Version Parse(string input) => new Version(input ?? throw Error.Null("input"));

        public static bool TryParse(string input, out Version result)
        {
            string[] parts = (input ?? "").Split('.');
            bool valid = parts.Length >= 2 && parts.Length <= 4;
            foreach (string part in parts) valid &= int.TryParse(part, out int number) && number >= 0;
            result = valid ? new Version(input) : null;
            return valid;
        }

        public object Clone() => MemberwiseClone();
        public int CompareTo(object version) =>
            version == null || version is Version ? CompareTo((Version)version) : throw Error.MustBe("Version");

        public int CompareTo(Version value)
        {
            if ((object)value == null) return 1;
            if (Major != value.Major) return Major.CompareTo(value.Major);
            if (Minor != value.Minor) return Minor.CompareTo(value.Minor);
            return Build != value.Build ? Build.CompareTo(value.Build) : Revision.CompareTo(value.Revision);
        }

        public bool Equals(Version obj) => CompareTo(obj) == 0;
        public override bool Equals(object obj) => Equals(obj as Version);
        public override int GetHashCode() =>
            (Major & 15) << 28 | (Minor & 255) << 20 | (Build & 255) << 12 | Revision & 0xFFF;
        public static bool operator ==(Version v1, Version v2) =>
            (object)v1 == null ? (object)v2 == null : v1.Equals(v2);
        public static bool operator !=(Version v1, Version v2) => !(v1 == v2);
        public static bool operator <(Version v1, Version v2) => (v1 ?? throw Error.Null("v1")).CompareTo(v2) < 0;
        public static bool operator <=(Version v1, Version v2) => (v1 ?? throw Error.Null("v1")).CompareTo(v2) <= 0;
        public static bool operator >(Version v1, Version v2) => v2 < v1;
        public static bool operator >=(Version v1, Version v2) => v2 <= v1;

        public override string ToString() => ToString(FieldCount);

        public string ToString(int fieldCount)
        {
            if ((uint)fieldCount > (uint)FieldCount)
                throw Error.Argument("Argument must be between 0 and " + FieldCount + ".", "fieldCount");
            return string.Join(".", new[] { Major.ToString(), Minor.ToString(), Build.ToString(), Revision.ToString() },
                0, fieldCount);
        }

        private static int Number(string text) => Checked(int.Parse(text), "input");
        private static int Checked(int value, string name) =>
            value >= 0 ? value
            : throw Error.OutOfRange(name, "Version's parameters must be greater than or equal to zero.");
    }
}
