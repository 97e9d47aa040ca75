// Vectorised and unrolled loops, at every length around a vector's and at every overlap.
using System;

static class VectorLoops
{
    static long hash;

    static void Mix(Array values)
    {
        foreach (object value in values) hash = hash * 31 + Convert.ToInt64(value);
    }

    static T[] Row<T>(int length, Func<int, T> make)
    {
        var row = new T[length];
        for (int i = 0; i < length; i++) row[i] = make(i * 7919 % 101 - 50);
        return row;
    }

    static void Up(int[] to, int[] from, int shift) { for (int i = 6; i < to.Length - 6; i++) to[i] = from[i + shift] * 3 + (to[i] >> 1); }
    static void Down(int[] best, int weight) { for (int i = best.Length - 1; i >= weight; i--) best[i] = Math.Max(best[i], best[i - weight] + 9); }
    static void Bytes(byte[] to, byte[] from, int shift) { for (int i = 0; i < to.Length - shift; i++) to[i + shift] = (byte)(~from[i] + 77); }
    static void Halves(byte[] data) { for (int i = 0; i < data.Length; i++) data[i] = (byte)((data[i] + 200) >> 1); }
    static void Scale(double[] to, double[] from, double by) { for (int i = 0; i < to.Length; i++) to[i] += by * from[i]; }
    static void Smooth(float[,] grid) { for (int x = 1; x < grid.GetLength(1) - 1; x++) grid[1, x] = (grid[0, x - 1] + grid[2, x + 1]) * 64; }
    static void Flags(int[] to, int limit) { for (int i = 0; i < to.Length; i++) to[i] = to[i] < limit ? 1 : 0; }

    static long Sum(long[] values)
    {
        long sum = 5, bits = 0;
        foreach (long value in values) { sum += value; bits ^= value << 3; }
        return sum * 1000 + bits;
    }

    static void RunningTotal(int[] values)
    {
        int total = 0;
        for (int i = 0; i < values.Length; i++) values[i] = total += values[i];
    }

    static int Neighbours(int[,] grid, int y, int x)
    {
        int sum = 0;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
            {
                if (dy == 0 && dx == 0) continue;
                if (grid[y + dy, x + dx] < 0) break;
                sum = sum * 2 + grid[y + dy, x + dx];
            }
        return sum;
    }

    // Two variables that take one sum are not two sums.
    static int Doubling(int[] row, int a, int b)
    {
        for (int i = 0; i < row.Length; i++) { row[i] = 1; a += b; b = a; }
        return a;
    }

    static void Main()
    {
        for (int length = 0; length < 70; length++)
        {
            int[] ints = Row(length, n => n);
            byte[] bytes = Row(length, n => (byte)n);
            for (int shift = -6; shift <= 6; shift++) Up(ints, ints, shift);
            Mix(ints);
            for (int shift = 0; shift < 18; shift++) { Down(ints, shift); Bytes(bytes, bytes, shift); }
            Halves(bytes);
            RunningTotal(ints);
            Mix(ints);
            Flags(ints, 3);
            double[] doubles = Row(length, n => n / 3.0);
            Scale(doubles, doubles, 1000);
            try { Scale(doubles, new double[40], 2); } catch (IndexOutOfRangeException) { hash++; }
            var grid = new float[3, length];
            for (int x = 0; x < length; x++) grid[0, x] = grid[2, x] = x * x / 8f;
            Smooth(grid);
            Mix(ints); Mix(bytes); Mix(doubles); Mix(grid);
            hash += Sum(Row(length, n => (long)n << 33));
            if (length % 10 == 9) Console.WriteLine(hash);
        }
        int[,] cells = { { 1, 2, 3 }, { 4, 5, -6 }, { 7, 8, 9 } };
        Console.WriteLine(Neighbours(cells, 1, 1));
        try { Neighbours(cells, 2, 1); } catch (IndexOutOfRangeException) { Console.WriteLine("outside"); }
        Console.WriteLine(Doubling(new int[20], 1, 2));
    }
}
