// Checks that move out of a loop must still fail in the right iteration, with the earlier iterations done.
using System;

class Holder
{
    public int[] Items;
}

static class Program
{
    static int done;

    static void Up(int[] a, int from, int to, int shift) { for (int i = from; i < to; i++) done += a[i + shift]; }
    static void Down(int[] a, int from, int to) { for (int i = from; i >= to; i -= 2) done += a[i]; }
    static void Stride(int[] a, int from, int to, int step) { for (int i = from; i <= to; i += step) done += a[i]; }
    static void Ahead(int[] a, int from, int to) { for (int i = from; i + 2 < to; i++) done += a[i] + a[i + 2]; }
    static void Until(int[] a, int from, int to) { for (int i = from; i != to; i++) done += a[i]; }
    static void Grid(int[,] a, int row, int to) { for (int i = 0; i < to; i++) done += a[row, i]; }
    static void Through(Holder h, int to) { for (int i = 0; i < to; i++) { done++; done += h.Items[i]; } }
    static void Fill(object[] a, object value) { for (int i = 0; i < a.Length; i++) { done++; a[i] = value; } }

    static void Shrinking(Holder h, Holder alias)
    {
        var one = new[] { 100 };
        for (int i = 0; i < 3; i++)
        {
            done += h.Items[i];
            alias.Items = one;
        }
    }

    static void Show(string name, Action action)
    {
        done = 0;
        try { action(); }
        catch (Exception e) { name += " " + e.GetType().Name; }
        Console.WriteLine(name + " " + done);
    }

    static void Main()
    {
        int[] a = { 1, 2, 4, 8, 16 };
        Show("whole", () => Up(a, 0, 5, 0));
        Show("past the end", () => Up(a, 0, 5, 1));
        Show("before the start", () => Up(a, 0, 5, -1));
        Show("wrapping index", () => Up(a, int.MinValue, int.MinValue + 3, int.MinValue));
        Show("empty over null", () => Up(null, 3, 3, 0));
        Show("down", () => Down(a, 4, 0));
        Show("down too far", () => Down(a, 4, -2));
        Show("stride", () => Stride(a, 0, 4, 3));
        Show("wrapping stride", () => Stride(a, 1, 4, int.MaxValue));
        Show("negative stride", () => Stride(a, 2, 4, -1));
        Show("ahead", () => Ahead(a, 0, 5));
        Show("wrapping lead", () => Ahead(a, int.MaxValue - 1, 5));
        Show("missed limit", () => Until(a, 3, 1));
        Show("grid", () => Grid(new[,] { { 1, 2 }, { 4, 8 } }, 1, 3));
        Show("null field", () => Through(new Holder(), 2));
        Show("covariant", () => Fill(new string[3], 1));
        var holder = new Holder { Items = a };
        Show("replaced", () => Shrinking(holder, holder));
    }
}
