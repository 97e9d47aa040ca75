namespace System.Globalization
{
    /// How cultures write numbers and dates. One that is not listed writes them as its parent does.
    internal static class CultureFormats
    {
        // The name; the decimal and group separators, with _ for a no-break space; the currency symbol; digits for the
        // currency's two patterns, its decimals, the percent pattern and the week's first day; the date; the hour.
        private const string Conventions =
            "|en . , $ 00210 M/d/yyyy h|en-AU . , $ 01211 d/MM/yyyy h|en-CA . , $ 01210 yyyy-MM-dd h"
            + "|en-GB . , £ 01211 dd/MM/yyyy HH|en-HK . , HK$ 01210 d/M/yyyy h|en-IE . , € 01211 dd/MM/yyyy HH"
            + "|en-IN . , ₹ 2C211 dd-MM-yyyy HH|en-NZ . , $ 01211 d/MM/yyyy h|en-SG . , $ 01210 d/M/yyyy h"
            + "|en-ZA , _ R 01210 yyyy/MM/dd HH|de , . € 38201 dd.MM.yyyy HH|de-AT , . € 29201 dd.MM.yyyy HH"
            + "|de-CH . ' CHF 22211 dd.MM.yyyy HH|de-LI . ' CHF 29211 dd.MM.yyyy HH|es , . € 38201 dd/MM/yyyy H"
            + "|es-AR , . $ 29201 d/M/yyyy HH|es-CL , . $ 02001 dd-MM-yyyy H|es-CO , . $ 29201 d/MM/yyyy H"
            + "|es-MX . , $ 01210 dd/MM/yyyy HH|es-PE . , S/ 01210 d/MM/yyyy HH|es-US . , $ 00210 M/d/yyyy h"
            + "|fr , _ € 38201 dd/MM/yyyy HH|fr-CA , _ $ 3F200 yyyy-MM-dd HH|fr-CH . _ CHF 22211 dd.MM.yyyy HH"
            + "|it , . € 38211 dd/MM/yyyy HH|it-CH . ' CHF 22211 dd.MM.yyyy HH|ar . , ¤ 23206 dd/MM/yyyy HH"
            + "|bg , _ лв. 38211 d.M.yyyy H|ca , . € 38211 d/M/yyyy H|cs , _ Kč 38201 dd.MM.yyyy H"
            + "|da , . kr. 38201 dd-MM-yyyy HH|el , . € 38211 d/M/yyyy HH|et , _ € 38211 dd.MM.yyyy H"
            + "|fi , _ € 38201 d.M.yyyy H|he . , ₪ 22210 dd/MM/yyyy HH|hi . , ₹ 2C211 dd-MM-yyyy HH"
            + "|hr , . € 38211 d.M.yyyy. H|hu , _ Ft 38211 yyyy.MM.dd. H|id , . Rp 01010 dd/MM/yyyy HH"
            + "|is , . kr 38011 d.M.yyyy HH|ja . , ¥ 01010 yyyy/MM/dd H|ko . , ₩ 01010 yyyy-MM-dd H"
            + "|lt , _ € 38201 yyyy-MM-dd HH|lv , _ € 38211 dd.MM.yyyy HH|nb , _ kr 29201 dd.MM.yyyy HH"
            + "|nl , . € 2C211 d-M-yyyy HH|nn , _ kr 38201 dd.MM.yyyy HH|no , _ kr 29201 dd.MM.yyyy HH"
            + "|pl , _ zł 38211 dd.MM.yyyy HH|pt , . R$ 29210 dd/MM/yyyy HH|pt-PT , _ € 38211 dd/MM/yyyy HH"
            + "|ro , . lei 38201 dd.MM.yyyy HH|ru , _ ₽ 38211 dd.MM.yyyy H|sk , _ € 38201 dd.MM.yyyy H"
            + "|sl , . € 38211 d.MM.yyyy HH|sr , . RSD 38011 d.M.yyyy. HH|sv , _ kr 38201 yyyy-MM-dd HH"
            + "|sv-FI , _ € 38201 dd-MM-yyyy HH|th . , ฿ 01211 d/M/yyyy H|tr , . ₺ 01221 d.MM.yyyy HH"
            + "|uk , _ ₴ 38211 dd.MM.yyyy H|vi , . ₫ 38011 dd/MM/yyyy HH|zh . , ¥ 02211 yyyy/M/d H"
            + "|zh-HK . , HK$ 00210 d/M/yyyy H|zh-TW . , NT$ 01210 yyyy/M/d H|";

        public static NumberFormatInfo Numbers(string name, bool readOnly)
        {
            var info = new NumberFormatInfo();
            if (Nearest(name, Convention)?.Split(' ') is string[] row)
            {
                info.Number.DecimalSeparator = info.Currency.DecimalSeparator = info.Percent.DecimalSeparator = row[1];
                info.Number.GroupSeparator = info.Currency.GroupSeparator = info.Percent.GroupSeparator =
                    row[2].Replace('_', '\u00a0');
                info.Currency.Symbol = row[3];
                string digits = row[4];
                info.Currency.PositivePattern = char.DigitValue(digits[0]);
                info.Currency.NegativePattern = char.DigitValue(digits[1]);
                info.Currency.DecimalDigits = char.DigitValue(digits[2]);
                info.Percent.PositivePattern = info.Percent.NegativePattern = char.DigitValue(digits[3]);
            }
            info.IsReadOnly = readOnly;
            return info;
        }

        public static DateTimeFormatInfo Dates(string name, bool readOnly)
        {
            var info = new DateTimeFormatInfo();
            if (Nearest(name, Convention)?.Split(' ') is string[] row)
            {
                info.FirstDayOfWeek = (DayOfWeek)char.DigitValue(row[4][4]);
                info.DateSeparator = row[5].Trim('d', 'M', 'y').Substring(0, 1);
                info.ShortDatePattern = row[5];
                string half = row[6] == "h" ? " tt" : "";
                info.LongTimePattern = row[6] + ":mm:ss" + half;
                info.ShortTimePattern = row[6] + ":mm" + half;
            }
            string[] words = Nearest(name, Words)?.Split('|');
            if (words != null)
            {
                info.LongDatePattern = words[0];
                info.MonthDayPattern = words[1];
                info.YearMonthPattern = "MMMM yyyy";
            }
            if (words?.Length > 2)
            {
                info.MonthNames = (words[2] + " ").Split(' ');
                info.AbbreviatedMonthNames = (words[3] + " ").Split(' ');
                info.DayNames = words[4].Split(' ');
                info.AbbreviatedDayNames = words[5].Split(' ');
            }
            info.IsReadOnly = readOnly;
            return info;
        }

        private static string Nearest(string name, Func<string, string> find) =>
            name.Length == 0 ? null : find(name) ?? Nearest(CultureData.Parent(name), find);

        private static string Convention(string name) => CultureData.Row(Conventions, "|" + name + " ");

        /// The long date and month-day patterns; then the names of months and days, if they are not English.
        private static string Words(string name)
        {
            switch (name)
            {
                case "en":
                    return "dddd, MMMM d, yyyy|MMMM d";
                case "en-GB": case "en-IE": case "en-IN": case "en-ZA":
                    return "dd MMMM yyyy|d MMMM";
                case "en-AU": case "en-HK": case "en-NZ": case "en-SG":
                    return "dddd, d MMMM yyyy|d MMMM";
                case "de":
                    return "dddd, d. MMMM yyyy|d. MMMM"
                        + "|Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
                        + "|Jan Feb Mrz Apr Mai Jun Jul Aug Sep Okt Nov Dez"
                        + "|Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag|So Mo Di Mi Do Fr Sa";
                case "fr":
                    return "dddd d MMMM yyyy|d MMMM"
                        + "|janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
                        + "|janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc."
                        + "|dimanche lundi mardi mercredi jeudi vendredi samedi|dim. lun. mar. mer. jeu. ven. sam.";
                case "es":
                    return "dddd, d' de 'MMMM' de 'yyyy|d' de 'MMMM"
                        + "|enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
                        + "|ene. feb. mar. abr. may. jun. jul. ago. sep. oct. nov. dic."
                        + "|domingo lunes martes miércoles jueves viernes sábado|do. lu. ma. mi. ju. vi. sá.";
                case "it":
                    return "dddd d MMMM yyyy|d MMMM"
                        + "|gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
                        + "dicembre|gen feb mar apr mag giu lug ago set ott nov dic"
                        + "|domenica lunedì martedì mercoledì giovedì venerdì sabato|dom lun mar mer gio ven sab";
                default:
                    return null;
            }
        }
    }
}
