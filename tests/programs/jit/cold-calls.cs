// Rare calls from a hot loop keep its registers, and can return, collect and throw.
using System;
using System.Collections.Generic;
using System.Diagnostics;

static class ColdCalls
{
    static string Run(string[] texts, int count)
    {
        var kept = new List<object>();
        double x = 1, y = 2;
        long a = 1, b = 2, c = 3, d = 4, e = 5;
        int frames = new StackTrace().FrameCount;
        for (int i = 0; i < count; i++)
        {
            x += y * 0.5; y += 0.25;
            a += b; b ^= c + i; c += d; d ^= e; e += a >> 3;
            if (i < 1000000 || i % 50000 != 0) continue;
            kept.Add(new int[] { i });
            GC.Collect();
            x += Math.Pow(2, kept.Count % 5) + int.Parse(texts[i / 1000000]);
            a += new StackTrace().FrameCount - frames;
        }
        return (long)x + " " + (long)y + " " + (a ^ b ^ c ^ d ^ e) + " " + ((int[])kept[0])[0];
    }

    static void Main()
    {
        string[] texts = { "", "7", "seven" };
        Console.WriteLine(Run(texts, 1500000));
        try { Run(texts, 3000000); }
        catch (FormatException error) { Console.WriteLine(error.StackTrace.Split(new[] { "Run" }, StringSplitOptions.None).Length - 1); }
    }
}
