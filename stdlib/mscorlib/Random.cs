namespace System
{
    /// Knuth's subtractive generator, with the Framework's constants: programs rely on a seed's sequence.
    [Serializable]
    public class Random
    {
        private const int Modulus = int.MaxValue, Lags = 55, GoldenSeed = 161803398;

        // Indexed from one, as in the literature.
        private readonly int[] state = new int[Lags + 1];
        private int near, far = 21;

        public Random() : this(Guid.NewGuid().GetHashCode()) { }

        public Random(int Seed)
        {
            int previous = state[Lags] = GoldenSeed - (Seed == int.MinValue ? int.MaxValue : Math.Abs(Seed)), value = 1;
            for (int i = 1; i < Lags; i++)
            {
                int place = 21 * i % Lags;
                state[place] = value;
                value = Difference(previous, value);
                previous = state[place];
            }
            for (int round = 0; round < 4; round++)
                for (int i = 1; i <= Lags; i++) state[i] = Difference(state[i], state[1 + (i + 30) % Lags]);
        }

        public virtual int Next() => Step();
        public virtual int Next(int maxValue) =>
            maxValue >= 0 ? (int)(Sample() * maxValue)
            : throw Error.OutOfRange("maxValue", "'maxValue' must be greater than zero.");

        public virtual int Next(int minValue, int maxValue)
        {
            if (minValue > maxValue) throw Error.OutOfRange("minValue", "'minValue' cannot be greater than maxValue.");
            long range = (long)maxValue - minValue;
            return (int)((long)((range <= int.MaxValue ? Sample() : WideSample()) * range) + minValue);
        }

        public virtual double NextDouble() => Sample();

        public virtual void NextBytes(byte[] buffer)
        {
            if (buffer == null) throw Error.Null("buffer");
            for (int i = 0; i < buffer.Length; i++) buffer[i] = (byte)Step();
        }

        protected virtual double Sample() => Step() * (1.0 / Modulus);

        /// A second draw supplies one more bit.
        private double WideSample()
        {
            int value = Step();
            return ((Step() % 2 == 0 ? -value : value) + (Modulus - 1.0)) / (2.0 * Modulus - 1);
        }

        private int Step()
        {
            int i = near = near >= Lags ? 1 : near + 1, j = far = far >= Lags ? 1 : far + 1;
            int value = state[i] - state[j];
            return state[i] = Difference(value == Modulus ? value - 1 : value, 0);
        }

        private static int Difference(int a, int b) => a - b + (a - b >> 31 & Modulus);
    }
}
