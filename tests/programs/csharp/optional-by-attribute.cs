using System;
using System.Runtime.InteropServices;

class Job
{
    public Action Work;
    public static implicit operator Job(Action work) => new Job { Work = work };
}

class P
{
    static int Given([Optional, DefaultParameterValue(7)] int n) => n;
    static int Zero([Optional] int n, int other) => n + other;
    static bool IsMissing([Optional] object value) => value == Type.Missing;
    static void Report() => Console.WriteLine(Given() + " " + Zero(other: 2) + " " + IsMissing());

    static void Main() => ((Job)Report).Work();
}
