// Times each row at its usual size and at ten times that. Prints "name|size|answer|nanoseconds an item" for each.
// An argument picks the rows whose names contain one of its comma-separated words.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

static partial class Library
{
    const int Size = 1000, Rounds = 4, ProcessClock = 2;
    const long SampleNanoseconds = 12000000;

    class Case
    {
        public string Name;
        public int Size;
        public Func<long> Run;
        public long Answer;
        public double Best = double.MaxValue;
    }

    static readonly List<Case> cases = new List<Case>();
    static string[] wanted;

    [DllImport("libc", EntryPoint = "clock_gettime")]
    static extern int ReadClock(int clock, long[] time);

    static long CpuNanoseconds()
    {
        var time = new long[2];
        ReadClock(ProcessClock, time);
        return time[0] * 1000000000 + time[1];
    }

    static void Row<T>(string name, Func<int, T> input, Func<T, long> job)
    {
        if (!wanted.Any(name.Contains)) return;
        foreach (int size in new[] { Size, 10 * Size })
        {
            T value = input(size);
            cases.Add(new Case { Name = name, Size = size, Run = () => job(value) });
        }
    }

    static void Each<T>(string name, Func<int, T[]> input, Func<T, long> job) => Row(name, input, items =>
    {
        long sum = 0;
        foreach (T item in items) sum += job(item);
        return sum;
    });

    static int[] Numbers(int count)
    {
        var random = new Random(count);
        return Enumerable.Range(0, count).Select(_ => random.Next(1000000)).ToArray();
    }

    static Func<int, T[]> From<T>(Func<int, T> make) => count => Numbers(count).Select(make).ToArray();

    static string Word(int n) =>
        new string(Enumerable.Range(1, 3 + n % 8).Select(i => (char)((i == 1 && n % 5 == 0 ? 'A' : 'a') + n / (i * i) % 26)).ToArray());

    static string Line(int n) => $"{Word(n)} {Word(n + 7)},{n},{Word(n / 3)}@{Word(n / 5)}.org, {Word(n / 7)} 2020-{n % 12 + 1:00}-15";
    static string[] Words(int count) => From(Word)(count);
    static string[] Lines(int count) => From(Line)(count);
    static string Text(int count) => string.Join("\n", Lines(count));

    static void Main(string[] args)
    {
        wanted = (args.FirstOrDefault() ?? "").Split(',');
        Strings();
        Formats();
        Collections();
        Queries();
        Streams();
        Services();
        // The early rounds give each runtime the time to recompile what is hot.
        for (int round = 0; round < Rounds; round++)
            foreach (Case row in cases) Sample(row);
        foreach (Case row in cases) Console.Error.WriteLine($"{row.Name}|{row.Size}|{row.Answer}|{row.Best:F2}");
    }

    static void Sample(Case row)
    {
        long start = CpuNanoseconds(), elapsed = 0, runs = 0;
        for (long batch = 1; elapsed < SampleNanoseconds; batch = 1 + runs / 2)
        {
            for (long i = 0; i < batch; i++) row.Answer = row.Run();
            runs += batch;
            elapsed = CpuNanoseconds() - start;
        }
        row.Best = Math.Min(row.Best, (double)elapsed / runs / row.Size);
    }
}
