// Division by a constant, which becomes a multiplication, agrees with the processor's own at the edges.
using System;
using System.Runtime.CompilerServices;

static class Program
{
    static int checks, wrong;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static T Hidden<T>(T value) => value;

    static void Expect(bool same)
    {
        checks++;
        if (!same) wrong++;
    }

    // Inlining makes each divisor a constant on the left, and Hidden keeps it a variable on the right.
    static void Int(int n, int d) => Expect(n / d == n / Hidden(d) && n % d == n % Hidden(d));
    static void UInt(uint n, uint d) => Expect(n / d == n / Hidden(d) && n % d == n % Hidden(d));
    static void Long(long n, long d) => Expect(n / d == n / Hidden(d) && n % d == n % Hidden(d));
    static void ULong(ulong n, ulong d) => Expect(n / d == n / Hidden(d) && n % d == n % Hidden(d));

    static void Ints(int n) { Int(n, 2); Int(n, 3); Int(n, -7); Int(n, -8); Int(n, 641); Int(n, int.MaxValue); Int(n, int.MinValue); }
    static void UInts(uint n) { UInt(n, 3); UInt(n, 7); UInt(n, 16); UInt(n, 0x80000001); UInt(n, uint.MaxValue); }
    static void Longs(long n) { Long(n, 3); Long(n, -7); Long(n, 1L << 40); Long(n, 1000000007); Long(n, long.MaxValue); Long(n, long.MinValue); }
    static void ULongs(ulong n) { ULong(n, 3); ULong(n, 7); ULong(n, 10); ULong(n, 1000000007); ULong(n, (1UL << 63) + 1); ULong(n, ulong.MaxValue); }

    static void All(long n)
    {
        Ints((int)n);
        UInts((uint)n);
        Longs(n);
        ULongs((ulong)n);
    }

    static void Main()
    {
        long random = 1;
        for (int bit = 0; bit < 64; bit++)
        {
            for (int near = -8; near <= 8; near++)
            {
                All((1L << bit) + near);
                All(near - (1L << bit));
                All(random = random * 6364136223846793005 + 1442695040888963407);
            }
        }
        Console.WriteLine(checks + " checks, " + wrong + " wrong");
    }
}
