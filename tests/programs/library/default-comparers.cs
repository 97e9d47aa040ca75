using System;
using System.Collections.Generic;
using System.Linq;

enum Small : sbyte { Low = -100, Zero = 0, High = 100 }
enum Wide : uint { Low = 1, Middle = int.MaxValue, High = uint.MaxValue }

static class Program
{
    // Every place, in arrays long enough to be searched in blocks, among values that share bytes with the one wanted.
    static bool FindsEverywhere<T>(T wanted, T other) => Enumerable.Range(0, 70).All(place =>
    {
        T[] items = Enumerable.Repeat(other, 70).ToArray();
        bool absent = Array.IndexOf(items, wanted) == -1;
        items[place] = wanted;
        return absent && Array.IndexOf(items, wanted) == place && Array.IndexOf(items, wanted, place + 1) == -1
            && Array.IndexOf(items, wanted, 0, place) == -1;
    });

    static void Main()
    {
        Console.WriteLine(string.Join(" ", new SortedSet<Small> { Small.High, Small.Low, Small.Zero }));
        Console.WriteLine(string.Join(" ", new SortedSet<Wide> { Wide.High, Wide.Low, Wide.Middle }));
        Console.WriteLine(string.Join(",", new int?[] { 2, null, -1 }.OrderBy(value => value)));
        Console.WriteLine(new HashSet<Small> { Small.Low, Small.Low, Small.High }.Count);
        Console.WriteLine(FindsEverywhere<byte>(1, 2) && FindsEverywhere('\u0102', '\u0201'));
        Console.WriteLine(FindsEverywhere(0x01020102, 0x02010201) && FindsEverywhere(1L << 56, 0L));
    }
}
