namespace System.Collections
{
    [Serializable]
    public sealed class BitArray : ICollection, ICloneable
    {
        // Bits past the length are zero.
        private int[] words = new int[0];
        private int length, version;

        public BitArray(int length) => Length = length >= 0 ? length : throw Error.Negative("length");
        public BitArray(int length, bool defaultValue) : this(length) => SetAll(defaultValue);
        public BitArray(byte[] bytes) : this(checked((bytes ?? throw Error.Null("bytes")).Length * 8)) =>
            Buffer.BlockCopy(bytes, 0, words, 0, bytes.Length);
        public BitArray(int[] values) : this(checked((values ?? throw Error.Null("values")).Length * 32)) =>
            values.CopyTo(words, 0);
        public BitArray(BitArray bits) : this((bits ?? throw Error.Null("bits")).length) => bits.words.CopyTo(words, 0);

        public BitArray(bool[] values) : this((values ?? throw Error.Null("values")).Length)
        {
            for (int i = 0; i < values.Length; i++) Set(i, values[i]);
        }

        public int Count => length;
        public bool IsReadOnly => false;
        public bool IsSynchronized => false;
        public object SyncRoot => this;
        public bool this[int index] { get => Get(index); set => Set(index, value); }

        public int Length
        {
            get => length;
            set
            {
                if (value < 0) throw Error.Negative("value");
                Array.Resize(ref words, (int)(value + 31L >> 5));
                length = value;
                Changed();
            }
        }

        public bool Get(int index) =>
            (uint)index < (uint)length ? (words[index >> 5] >> index & 1) != 0 : throw Error.Index();

        public void Set(int index, bool value)
        {
            if ((uint)index >= (uint)length) throw Error.Index();
            if (value) words[index >> 5] |= 1 << index;
            else words[index >> 5] &= ~(1 << index);
            version++;
        }

        public void SetAll(bool value)
        {
            for (int i = 0; i < words.Length; i++) words[i] = value ? -1 : 0;
            Changed();
        }

        public BitArray Not()
        {
            for (int i = 0; i < words.Length; i++) words[i] = ~words[i];
            return Changed();
        }

        public BitArray And(BitArray value)
        {
            int[] other = Matching(value);
            for (int i = 0; i < words.Length; i++) words[i] &= other[i];
            return Changed();
        }

        public BitArray Or(BitArray value)
        {
            int[] other = Matching(value);
            for (int i = 0; i < words.Length; i++) words[i] |= other[i];
            return Changed();
        }

        public BitArray Xor(BitArray value)
        {
            int[] other = Matching(value);
            for (int i = 0; i < words.Length; i++) words[i] ^= other[i];
            return Changed();
        }

        public void CopyTo(Array array, int index)
        {
            int bytes = (int)(length + 7L >> 3);
            Check.Destination(array, index, array is int[] ? words.Length : array is byte[] ? bytes : length);
            if (array is int[]) words.CopyTo(array, index);
            else if (array is byte[]) Buffer.BlockCopy(words, 0, array, index, bytes);
            else if (array is bool[]) DictionaryView.Copy(this, array, index);
            else throw Error.Argument(
                "Only supported array types for CopyTo on BitArrays are Boolean[], Int32[] and Byte[].");
        }

        public object Clone() => new BitArray(this);
        public IEnumerator GetEnumerator() => new IndexEnumerator(this, index => Get(index), () => version);

        private int[] Matching(BitArray value) =>
            (value ?? throw Error.Null("value")).length == length ? value.words
            : throw Error.Argument("Array lengths must be the same.");

        private BitArray Changed()
        {
            if (length % 32 != 0) words[length >> 5] &= (1 << length) - 1;
            version++;
            return this;
        }
    }
}
