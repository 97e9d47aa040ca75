//| assembly    | $Name   | $item   | $sum    | $mean   | $quotient
//| System.Core | Int32   | int     | long    | double  | double
//| System.Core | Int64   | long    | long    | double  | double
//| System.Core | Single  | float   | double  | float   | double
//| System.Core | Double  | double  | double  | double  | double
//| System.Core | Decimal | decimal | decimal | decimal | decimal

using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Linq
{
    /// Sums, averages and extremes of each numeric type. A null counts for nothing.
    public static partial class Enumerable
    {
        public static $item Sum(this IEnumerable<$item> source) => checked(($item)Total(source).Sum);
        public static $item? Sum(this IEnumerable<$item?> source) => Present(source).Sum();
        public static $mean Average(this IEnumerable<$item> source) => Total(source).Mean ?? throw NoElements();
        public static $mean? Average(this IEnumerable<$item?> source) => Total(Present(source)).Mean;
        public static $item Min(this IEnumerable<$item> source) => Min<$item>(source);
        public static $item? Min(this IEnumerable<$item?> source) => Min<$item?>(source);
        public static $item Max(this IEnumerable<$item> source) => Max<$item>(source);
        public static $item? Max(this IEnumerable<$item?> source) => Max<$item?>(source);

        public static $item Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, $item> selector) =>
            source.Select(selector).Sum();
        public static $item? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, $item?> selector) =>
            source.Select(selector).Sum();
        public static $mean Average<TSource>(this IEnumerable<TSource> source, Func<TSource, $item> selector) =>
            source.Select(selector).Average();
        public static $mean? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, $item?> selector) =>
            source.Select(selector).Average();
        public static $item Min<TSource>(this IEnumerable<TSource> source, Func<TSource, $item> selector) =>
            source.Select(selector).Min();
        public static $item? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, $item?> selector) =>
            source.Select(selector).Min();
        public static $item Max<TSource>(this IEnumerable<TSource> source, Func<TSource, $item> selector) =>
            source.Select(selector).Max();
        public static $item? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, $item?> selector) =>
            source.Select(selector).Max();

        private static $NameTotal Total(IEnumerable<$item> source) =>
            Summarize(source, out NativeMemory.Summary summary, out int count)
                ? new $NameTotal { Sum = summary.Sum, Count = count }
                : Fold(source, new $NameTotal());

        private struct $NameTotal : IFold<$item>
        {
            public $sum Sum;
            public long Count;

            public $mean? Mean => Count == 0 ? ($mean?)null : ($mean)(($quotient)Sum / Count);

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public void Add($item item)
            {
                Sum = checked(Sum + item);
                Count++;
            }
        }
    }

    public static partial class ParallelEnumerable
    {
        public static $item Sum(this ParallelQuery<$item> source) => source.Items.Sum();
        public static $item Sum<TSource>(this ParallelQuery<TSource> source, Func<TSource, $item> selector) =>
            source.Map(selector).Sum();
        public static $mean Average(this ParallelQuery<$item> source) => source.Items.Average();
        public static $mean Average<TSource>(this ParallelQuery<TSource> source, Func<TSource, $item> selector) =>
            source.Map(selector).Average();
        public static $item Min(this ParallelQuery<$item> source) => source.Items.Min();
        public static $item Min<TSource>(this ParallelQuery<TSource> source, Func<TSource, $item> selector) =>
            source.Map(selector).Min();
        public static $item Max(this ParallelQuery<$item> source) => source.Items.Max();
        public static $item Max<TSource>(this ParallelQuery<TSource> source, Func<TSource, $item> selector) =>
            source.Map(selector).Max();
    }
}
