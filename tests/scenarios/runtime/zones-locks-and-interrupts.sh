# What the class library takes from the system: the rules of time zones, locks on files, and Ctrl+C.
cat >zones.cs <<'EOF'
using System;
class Program
{
    static void Main(string[] args)
    {
        TimeZoneInfo zone = args.Length > 0 ? TimeZoneInfo.FindSystemTimeZoneById(args[0]) : TimeZoneInfo.Local;
        for (int hour = 0; hour < 3; hour++)
        {
            var utc = new DateTime(2021, 10, 31, hour, 30, 0, DateTimeKind.Utc);
            DateTime clock = TimeZoneInfo.ConvertTimeFromUtc(utc, zone);
            Console.WriteLine("{0:HH:mm} {1} {2}", clock, zone.IsAmbiguousTime(clock), utc.ToLocalTime().ToUniversalTime() == utc);
        }
        Console.WriteLine(zone.IsInvalidTime(new DateTime(2021, 3, 28, 2, 30, 0)) + " " + zone.BaseUtcOffset);
    }
}
EOF
expected=$'02:30 True True\n02:30 True True\n03:30 False True\nTrue 01:00:00'
TZ='CET-1CEST,M3.5.0,M10.5.0/3' expect_output ferrule run zones.cs <<<"$expected"
[[ ! -e /usr/share/zoneinfo/Europe/Paris ]] || expect_output ferrule run zones.cs Europe/Paris <<<"$expected"
expect_failure_mentioning TimeZoneNotFound ferrule run zones.cs ../zoneinfo/UTC

cat >held.cs <<'EOF'
using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
class Program
{
    static void Main()
    {
        using (File.Open("kept.txt", FileMode.Open))
            try { File.WriteAllText("kept.txt", ""); }
            catch (IOException) { Console.WriteLine("in use"); }
        Console.Write(File.ReadAllText("kept.txt"));

        var pressed = new ManualResetEvent(false);
        Console.CancelKeyPress += (sender, press) => press.Cancel = pressed.Set();
        Process.Start("sh", "-c \"kill -INT " + Process.GetCurrentProcess().Id + "\"");
        Console.WriteLine(pressed.WaitOne(30000));
    }
}
EOF
echo whole >kept.txt
expect_output ferrule run held.cs <<<$'in use\nwhole\nTrue'
