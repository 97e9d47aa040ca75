# The "r" and "u" formats are in UTC, whatever the local zone.
cat >dates.cs <<'EOF'
using System;
class Program
{
    static void Main()
    {
        Console.WriteLine(DateTimeOffset.ParseExact("Wed, 01 Jan 2020 10:00:00 GMT", "r", null).ToString("HH zzz"));
        Console.WriteLine(DateTimeOffset.ParseExact("2020-01-01 10:00:00Z", "u", null).ToString("HH zzz"));
    }
}
EOF
TZ=JST-9 expect_output ferrule run dates.cs <<<$'10 +00:00\n10 +00:00'
