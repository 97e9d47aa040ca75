namespace System.Globalization
{
    /// The names of cultures, and their numbers.
    internal static class CultureData
    {
        private const int InvariantLcid = 0x7F, UnknownLcid = 0x1000;

        // A language's number, then its name and its regions in the order of their numbers.
        private const string Languages =
            "|01 ar Arabic SA|02 bg Bulgarian BG|03 ca Catalan ES|04 zh Chinese TW CN HK SG"
            + "|05 cs Czech CZ|06 da Danish DK|07 de German DE CH AT LU LI|08 el Greek GR"
            + "|09 en English US GB AU CA NZ IE ZA|0A es Spanish - MX ES|0B fi Finnish FI"
            + "|0C fr French FR BE CA CH LU|0D he Hebrew IL|0E hu Hungarian HU|0F is Icelandic IS"
            + "|10 it Italian IT CH|11 ja Japanese JP|12 ko Korean KR|13 nl Dutch NL BE|14 nb Norwegian NO"
            + "|15 pl Polish PL|16 pt Portuguese BR PT|18 ro Romanian RO|19 ru Russian RU|1A hr Croatian HR"
            + "|1B sk Slovak SK|1D sv Swedish SE FI|1E th Thai TH|1F tr Turkish TR|22 uk Ukrainian UA"
            + "|2A vi Vietnamese VN|39 hi Hindi IN|";
        private const string Regions = "|AT Austria|AU Australia|BE Belgium|BR Brazil|CA Canada|CH Switzerland|CN China"
            + "|DE Germany|ES Spain|FR France|GB United Kingdom|IN India|IT Italy|JP Japan|MX Mexico"
            + "|NL Netherlands|PL Poland|PT Portugal|RU Russia|SE Sweden|TR Turkey|US United States|";

        /// The name in its usual letter case, or null if it is not a language tag.
        public static string Canonical(string name)
        {
            string[] parts = name.ToLowerInvariant().Split('-', '_');
            for (int i = 0; i < parts.Length; i++)
            {
                string part = parts[i];
                if (part.Length < 2 || part.Length > (i == 0 ? 3 : 8)) return null;
                foreach (char c in part)
                    if (char.DigitValue(c) > 35 || i == 0 && char.IsAsciiDigit(c)) return null;
                if (i > 0)
                    parts[i] = part.Length == 4 ? char.ToUpperInvariant(part[0]) + part.Substring(1)
                        : part.ToUpperInvariant();
            }
            return string.Join("-", parts);
        }

        public static string FromEnvironment()
        {
            foreach (string variable in new[] { "LC_ALL", "LC_MESSAGES", "LANG" })
            {
                string locale = Environment.GetEnvironmentVariable(variable);
                if (!string.IsNullOrEmpty(locale)) return Canonical(locale.Split('.', '@')[0]) ?? "";
            }
            return "";
        }

        public static string Parent(string name)
        {
            if (name == "zh-CN" || name == "zh-SG") return "zh-Hans";
            if (name == "zh-TW" || name == "zh-HK" || name == "zh-MO") return "zh-Hant";
            return name.Substring(0, Math.Max(0, name.LastIndexOf('-')));
        }

        public static string Specific(string name)
        {
            string[] language = name.IndexOf('-') < 0 ? Language(name) : null;
            return language == null ? name : name + "-" + (name == "es" ? "ES" : name == "zh" ? "CN" : language[3]);
        }

        public static int Lcid(string name)
        {
            string[] language = Language(name);
            if (language == null) return name.Length == 0 ? InvariantLcid : UnknownLcid;
            int region = name.Length == 2 ? 2 : Array.IndexOf(language, name.Substring(3), 3);
            return region < 0 ? UnknownLcid : Convert.ToInt32(language[0], 16) | region - 2 << 10;
        }

        public static string NameOf(int lcid)
        {
            if (lcid <= 0) throw Error.OutOfRange("culture", "Positive number required.");
            if (lcid == InvariantLcid) return "";
            string[] language = Row(Languages, "|" + (lcid & 0x3FF).ToString("X2") + " ")?.Split(' ');
            int region = (lcid >> 10) + 2;
            if (language == null || region >= language.Length || language[region] == "-")
                throw new CultureNotFoundException("culture", lcid.ToString(), "Culture is not supported.");
            return region == 2 ? language[1] : language[1] + "-" + language[region];
        }

        public static string EnglishName(string name)
        {
            if (name.Length == 0) return "Invariant Language (Invariant Country)";
            string[] parts = name.Split('-');
            string language = Language(name)?[2] ?? parts[0], region = parts[parts.Length - 1];
            return parts.Length == 1 ? language
                : language + " (" + (Row(Regions, "|" + region + " ")?.Substring(3) ?? region) + ")";
        }

        private static string[] Language(string name) => Row(Languages, " " + name.Split('-')[0] + " ")?.Split(' ');

        /// The text between two bars that holds the key, or null.
        public static string Row(string table, string key)
        {
            int found = table.IndexOf(key);
            if (found < 0) return null;
            int start = table.LastIndexOf('|', found) + 1;
            return table.Substring(start, table.IndexOf('|', start) - start);
        }
    }
}
