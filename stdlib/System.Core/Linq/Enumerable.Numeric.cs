using System.Collections.Generic;

namespace System.Linq
{
    /// Sums, averages and extremes of each numeric type. A null counts for nothing.
    public static partial class Enumerable
    {
        public static int Sum(this IEnumerable<int> source)
        {
            int sum = 0;
            foreach (int value in Walk(source)) sum = checked(sum + value);
            return sum;
        }

        public static int? Sum(this IEnumerable<int?> source) => Present(source).Sum();
        public static double Average(this IEnumerable<int> source) => Mean(source) ?? throw NoElements();
        public static double? Average(this IEnumerable<int?> source) => Mean(Present(source));

        private static double? Mean(IEnumerable<int> source)
        {
            long sum = 0;
            long count = 0;
            foreach (int value in Walk(source))
            {
                sum = checked(sum + value);
                count++;
            }
            return count == 0 ? (double?)null : (double)sum / count;
        }

        public static int Min(this IEnumerable<int> source) => Min<int>(source);
        public static int? Min(this IEnumerable<int?> source) => Min<int?>(source);
        public static int Max(this IEnumerable<int> source) => Max<int>(source);
        public static int? Max(this IEnumerable<int?> source) => Max<int?>(source);
        public static int Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
            source.Select(selector).Sum();
        public static int? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
            source.Select(selector).Sum();
        public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
            source.Select(selector).Average();
        public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
            source.Select(selector).Average();
        public static int Min<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
            source.Select(selector).Min();
        public static int? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
            source.Select(selector).Min();
        public static int Max<TSource>(this IEnumerable<TSource> source, Func<TSource, int> selector) =>
            source.Select(selector).Max();
        public static int? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, int?> selector) =>
            source.Select(selector).Max();

        public static long Sum(this IEnumerable<long> source)
        {
            long sum = 0;
            foreach (long value in Walk(source)) sum = checked(sum + value);
            return sum;
        }

        public static long? Sum(this IEnumerable<long?> source) => Present(source).Sum();
        public static double Average(this IEnumerable<long> source) => Mean(source) ?? throw NoElements();
        public static double? Average(this IEnumerable<long?> source) => Mean(Present(source));

        private static double? Mean(IEnumerable<long> source)
        {
            long sum = 0;
            long count = 0;
            foreach (long value in Walk(source))
            {
                sum = checked(sum + value);
                count++;
            }
            return count == 0 ? (double?)null : (double)sum / count;
        }

        public static long Min(this IEnumerable<long> source) => Min<long>(source);
        public static long? Min(this IEnumerable<long?> source) => Min<long?>(source);
        public static long Max(this IEnumerable<long> source) => Max<long>(source);
        public static long? Max(this IEnumerable<long?> source) => Max<long?>(source);
        public static long Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
            source.Select(selector).Sum();
        public static long? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
            source.Select(selector).Sum();
        public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
            source.Select(selector).Average();
        public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
            source.Select(selector).Average();
        public static long Min<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
            source.Select(selector).Min();
        public static long? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
            source.Select(selector).Min();
        public static long Max<TSource>(this IEnumerable<TSource> source, Func<TSource, long> selector) =>
            source.Select(selector).Max();
        public static long? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, long?> selector) =>
            source.Select(selector).Max();

        public static float Sum(this IEnumerable<float> source)
        {
            double sum = 0;
            foreach (float value in Walk(source)) sum = sum + value;
            return (float)sum;
        }

        public static float? Sum(this IEnumerable<float?> source) => Present(source).Sum();
        public static float Average(this IEnumerable<float> source) => Mean(source) ?? throw NoElements();
        public static float? Average(this IEnumerable<float?> source) => Mean(Present(source));

        private static float? Mean(IEnumerable<float> source)
        {
            double sum = 0;
            long count = 0;
            foreach (float value in Walk(source))
            {
                sum = sum + value;
                count++;
            }
            return count == 0 ? (float?)null : (float)(sum / count);
        }

        public static float Min(this IEnumerable<float> source) => Min<float>(source);
        public static float? Min(this IEnumerable<float?> source) => Min<float?>(source);
        public static float Max(this IEnumerable<float> source) => Max<float>(source);
        public static float? Max(this IEnumerable<float?> source) => Max<float?>(source);
        public static float Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
            source.Select(selector).Sum();
        public static float? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
            source.Select(selector).Sum();
        public static float Average<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
            source.Select(selector).Average();
        public static float? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
            source.Select(selector).Average();
        public static float Min<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
            source.Select(selector).Min();
        public static float? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
            source.Select(selector).Min();
        public static float Max<TSource>(this IEnumerable<TSource> source, Func<TSource, float> selector) =>
            source.Select(selector).Max();
        public static float? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, float?> selector) =>
            source.Select(selector).Max();

        public static double Sum(this IEnumerable<double> source)
        {
            double sum = 0;
            foreach (double value in Walk(source)) sum = sum + value;
            return sum;
        }

        public static double? Sum(this IEnumerable<double?> source) => Present(source).Sum();
        public static double Average(this IEnumerable<double> source) => Mean(source) ?? throw NoElements();
        public static double? Average(this IEnumerable<double?> source) => Mean(Present(source));

        private static double? Mean(IEnumerable<double> source)
        {
            double sum = 0;
            long count = 0;
            foreach (double value in Walk(source))
            {
                sum = sum + value;
                count++;
            }
            return count == 0 ? (double?)null : sum / count;
        }

        public static double Min(this IEnumerable<double> source) => Min<double>(source);
        public static double? Min(this IEnumerable<double?> source) => Min<double?>(source);
        public static double Max(this IEnumerable<double> source) => Max<double>(source);
        public static double? Max(this IEnumerable<double?> source) => Max<double?>(source);
        public static double Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
            source.Select(selector).Sum();
        public static double? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
            source.Select(selector).Sum();
        public static double Average<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
            source.Select(selector).Average();
        public static double? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
            source.Select(selector).Average();
        public static double Min<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
            source.Select(selector).Min();
        public static double? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
            source.Select(selector).Min();
        public static double Max<TSource>(this IEnumerable<TSource> source, Func<TSource, double> selector) =>
            source.Select(selector).Max();
        public static double? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, double?> selector) =>
            source.Select(selector).Max();

        public static decimal Sum(this IEnumerable<decimal> source)
        {
            decimal sum = 0;
            foreach (decimal value in Walk(source)) sum = sum + value;
            return sum;
        }

        public static decimal? Sum(this IEnumerable<decimal?> source) => Present(source).Sum();
        public static decimal Average(this IEnumerable<decimal> source) => Mean(source) ?? throw NoElements();
        public static decimal? Average(this IEnumerable<decimal?> source) => Mean(Present(source));

        private static decimal? Mean(IEnumerable<decimal> source)
        {
            decimal sum = 0;
            long count = 0;
            foreach (decimal value in Walk(source))
            {
                sum = sum + value;
                count++;
            }
            return count == 0 ? (decimal?)null : sum / count;
        }

        public static decimal Min(this IEnumerable<decimal> source) => Min<decimal>(source);
        public static decimal? Min(this IEnumerable<decimal?> source) => Min<decimal?>(source);
        public static decimal Max(this IEnumerable<decimal> source) => Max<decimal>(source);
        public static decimal? Max(this IEnumerable<decimal?> source) => Max<decimal?>(source);
        public static decimal Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
            source.Select(selector).Sum();
        public static decimal? Sum<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
            source.Select(selector).Sum();
        public static decimal Average<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
            source.Select(selector).Average();
        public static decimal? Average<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
            source.Select(selector).Average();
        public static decimal Min<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
            source.Select(selector).Min();
        public static decimal? Min<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
            source.Select(selector).Min();
        public static decimal Max<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal> selector) =>
            source.Select(selector).Max();
        public static decimal? Max<TSource>(this IEnumerable<TSource> source, Func<TSource, decimal?> selector) =>
            source.Select(selector).Max();

        private static IEnumerable<T> Present<T>(IEnumerable<T?> source) where T : struct =>
            source.Where(value => value.HasValue).Select(value => value.GetValueOrDefault());
    }
}
