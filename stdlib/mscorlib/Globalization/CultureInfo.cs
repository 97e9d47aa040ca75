using System.Threading;

namespace System.Globalization
{
    [Serializable]
    public class CultureInfo : ICloneable, IFormatProvider
    {
        private static CultureInfo invariant, installed, defaultCulture, defaultUICulture;

        // Until some thread picks a culture, nobody has to look for one.
        private static bool anyChosen;

        private readonly string name;
        private NumberFormatInfo numberFormat;
        private DateTimeFormatInfo dateTimeFormat;
        private TextInfo textInfo;

        public CultureInfo(string name) =>
            this.name = (name ?? throw Error.Null("name")).Length == 0 ? "" : CultureData.Canonical(name)
            ?? throw new CultureNotFoundException("name", name, "Culture is not supported.");
        public CultureInfo(string name, bool useUserOverride) : this(name) { }
        public CultureInfo(int culture) : this(CultureData.NameOf(culture)) { }
        public CultureInfo(int culture, bool useUserOverride) : this(culture) { }

        public static CultureInfo InvariantCulture =>
            invariant ?? (invariant = new CultureInfo("") { IsReadOnly = true });
        public static CultureInfo InstalledUICulture =>
            installed ?? (installed = GetCultureInfo(CultureData.FromEnvironment()));

        public static CultureInfo CurrentCulture
        {
            get => Chosen ?? InvariantCulture;
            set
            {
                AsyncFlow.Fork().Culture = value ?? throw Error.Null("value");
                anyChosen = true;
            }
        }

        public static CultureInfo CurrentUICulture
        {
            get => AsyncFlow.Current?.UICulture ?? defaultUICulture ?? InstalledUICulture;
            set => AsyncFlow.Fork().UICulture = value ?? throw Error.Null("value");
        }

        public static CultureInfo DefaultThreadCurrentCulture
        {
            get => defaultCulture;
            set
            {
                defaultCulture = value;
                anyChosen = true;
            }
        }

        public static CultureInfo DefaultThreadCurrentUICulture { get => defaultUICulture; set =>
            defaultUICulture = value; }
        internal static CultureInfo Chosen => anyChosen ? AsyncFlow.Current?.Culture ?? defaultCulture : null;

        public virtual string Name => name;
        public string IetfLanguageTag => name;
        public virtual int LCID => CultureData.Lcid(name);
        public virtual string EnglishName => CultureData.EnglishName(name);
        public virtual string DisplayName => EnglishName;
        public bool UseUserOverride => false;

        public virtual Calendar Calendar => new GregorianCalendar();
        public virtual string TwoLetterISOLanguageName => name.Length == 0 ? "iv" : name.Split('-')[0];
        public virtual bool IsNeutralCulture =>
            name.Length > 0 && (name.IndexOf('-') < 0 || name.Length - name.LastIndexOf('-') == 5);
        public virtual CultureInfo Parent => GetCultureInfo(CultureData.Parent(name));
        public virtual TextInfo TextInfo => textInfo ?? (textInfo = new TextInfo(name));
        public virtual CompareInfo CompareInfo => new CompareInfo(name);
        public bool IsReadOnly { get; private set; }

        public virtual NumberFormatInfo NumberFormat
        {
            get => numberFormat
                ?? (numberFormat = name.Length == 0 && IsReadOnly ? NumberFormatInfo.InvariantInfo
                : CultureFormats.Numbers(name, IsReadOnly));
            set => numberFormat = IsReadOnly ? throw ReadOnlyError() : (value ?? throw Error.Null("value"));
        }

        public virtual DateTimeFormatInfo DateTimeFormat
        {
            get => dateTimeFormat ?? (dateTimeFormat = CultureFormats.Dates(name, IsReadOnly));
            set => dateTimeFormat = IsReadOnly ? throw ReadOnlyError() : (value ?? throw Error.Null("value"));
        }

        public static CultureInfo GetCultureInfo(string name) =>
            name == "" ? InvariantCulture : new CultureInfo(name) { IsReadOnly = true };
        public static CultureInfo GetCultureInfo(int culture) => GetCultureInfo(CultureData.NameOf(culture));
        public static CultureInfo CreateSpecificCulture(string name) =>
            new CultureInfo(CultureData.Specific(new CultureInfo(name).name));

        public static CultureInfo ReadOnly(CultureInfo ci)
        {
            if ((ci ?? throw Error.Null("ci")).IsReadOnly) return ci;
            var copy = (CultureInfo)ci.Clone();
            copy.IsReadOnly = copy.NumberFormat.IsReadOnly = copy.DateTimeFormat.IsReadOnly = true;
            return copy;
        }

        public virtual object Clone()
        {
            var copy = (CultureInfo)MemberwiseClone();
            copy.IsReadOnly = false;
            copy.numberFormat = (NumberFormatInfo)numberFormat?.Clone();
            copy.dateTimeFormat = (DateTimeFormatInfo)dateTimeFormat?.Clone();
            return copy;
        }

        public virtual object GetFormat(Type formatType) =>
            formatType == typeof(NumberFormatInfo) ? NumberFormat : formatType == typeof(DateTimeFormatInfo)
            ? (object)DateTimeFormat : null;
        public override bool Equals(object value) => value is CultureInfo other && name == other.name;
        public override int GetHashCode() => name.GetHashCode();
        public override string ToString() => name;

        internal static Exception ReadOnlyError() => Error.InvalidOperation("Instance is read-only.");
    }

    [Serializable]
    public class CultureNotFoundException : ArgumentException
    {
        public CultureNotFoundException() : this("Culture is not supported.") { }
        public CultureNotFoundException(string message) : base(message) { }
        public CultureNotFoundException(string message, Exception innerException) : base(message, innerException) { }
        public CultureNotFoundException(string paramName, string message) : base(message, paramName) { }
        public CultureNotFoundException(string paramName, string invalidCultureName, string message)
            : base(message, paramName) => InvalidCultureName = invalidCultureName;

        public virtual string InvalidCultureName { get; }
        public override string Message =>
            InvalidCultureName == null ? base.Message
            : base.Message + "\n" + InvalidCultureName + " is an invalid culture identifier.";
    }
}
