using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    public sealed partial class String
    {
        public string Substring(int startIndex) => Substring(startIndex, length - startIndex);

        public string Substring(int startIndex, int length)
        {
            if ((uint)startIndex > (uint)Length || (uint)length > (uint)(Length - startIndex))
                throw BadSubstring(startIndex, length);
            return Slice(startIndex, length);
        }

        private Exception BadSubstring(int startIndex, int count)
        {
            if (startIndex < 0) return Error.OutOfRange("startIndex", "StartIndex cannot be less than zero.");
            if (startIndex > length)
                return Error.OutOfRange("startIndex", "startIndex cannot be larger than length of string.");
            return Error.OutOfRange("length",
                count < 0 ? "Length cannot be less than zero."
                : "Index and length must refer to a location within the string.");
        }

        private string Slice(int start, int count) => count == length ? this : Create(ref At(start), count);

        public string Remove(int startIndex) =>
            (uint)startIndex < (uint)length ? Slice(0, startIndex) : throw Error.Index("startIndex");
        public string Remove(int startIndex, int count) => Splice(startIndex, count, "");
        public string Insert(int startIndex, string value) => Splice(startIndex, 0, value ?? throw Error.Null("value"));

        private string Splice(int start, int count, string value)
        {
            Check.Span(length, start, count);
            string result = Allocate((long)length - count + value.length);
            Chars.Copy(ref result.firstChar, ref firstChar, start);
            Chars.Copy(ref result.At(result.Put(start, value)), ref At(start + count), length - start - count);
            return result;
        }

        public string PadLeft(int totalWidth) => PadLeft(totalWidth, ' ');
        public string PadRight(int totalWidth) => PadRight(totalWidth, ' ');
        public string PadLeft(int totalWidth, char paddingChar) => Pad(totalWidth, paddingChar, totalWidth - length, 0);
        public string PadRight(int totalWidth, char paddingChar) => Pad(totalWidth, paddingChar, 0, length);

        private string Pad(int totalWidth, char padding, int textStart, int paddingStart)
        {
            if (totalWidth < 0) throw Error.Negative("totalWidth");
            if (totalWidth <= length) return this;
            string result = Intrinsics.AllocateString(totalWidth);
            result.Put(textStart, this);
            Chars.Fill(ref result.At(paddingStart), padding, totalWidth - length);
            return result;
        }

        public string Trim() =>
            length > 0 && !char.IsWhiteSpace(firstChar) && !char.IsWhiteSpace(At(length - 1)) ? this
            : Trim(null, true, true);
        public string Trim(params char[] trimChars) => Trim(trimChars, true, true);
        public string TrimStart(params char[] trimChars) => Trim(trimChars, true, false);
        public string TrimEnd(params char[] trimChars) => Trim(trimChars, false, true);

        private string Trim(char[] set, bool front, bool back)
        {
            int start = 0, end = length;
            while (front && start < end && IsAmongOrSpace(At(start), set)) start++;
            while (back && end > start && IsAmongOrSpace(At(end - 1), set)) end--;
            return Slice(start, end - start);
        }

        public string Replace(char oldChar, char newChar)
        {
            if (IndexOf(oldChar) < 0) return this;
            string result = Intrinsics.AllocateString(length);
            NativeText.Replace(ref firstChar, ref result.firstChar, length, oldChar, newChar);
            return result;
        }

        public string Replace(string oldValue, string newValue)
        {
            if (oldValue == null) throw Error.Null("oldValue");
            if (oldValue.length == 0) throw Error.Argument("String cannot be of zero length.", "oldValue");
            newValue = newValue ?? "";
            int first = Chars.IndexOf(ref firstChar, length, oldValue), matches = 1, start = first + oldValue.length,
                gap;
            if (first < 0) return this;
            if (oldValue.length == 1) matches += Chars.Count(ref At(start), length - start, oldValue.firstChar);
            else
                for (; (gap = Chars.IndexOf(ref At(start), length - start, oldValue)) >= 0; matches++)
                    start += gap + oldValue.length;
            string result = Allocate(length + (long)matches * (newValue.length - oldValue.length));
            int written = 0;
            for (start = 0; matches > 0; matches--)
            {
                gap = start == 0 ? first : Chars.IndexOf(ref At(start), length - start, oldValue);
                Chars.Copy(ref result.At(written), ref At(start), gap);
                written = result.Put(written + gap, newValue);
                start += gap + oldValue.length;
            }
            Chars.Copy(ref result.At(written), ref At(start), length - start);
            return result;
        }

        public string ToUpper() => CultureInfo.Chosen?.TextInfo.ToUpper(this) ?? ToUpperInvariant();
        public string ToUpper(CultureInfo culture) => (culture ?? throw Error.Null("culture")).TextInfo.ToUpper(this);

        public string ToUpperInvariant() => ChangeCase(true);

        public string ToLower() => CultureInfo.Chosen?.TextInfo.ToLower(this) ?? ToLowerInvariant();
        public string ToLower(CultureInfo culture) => (culture ?? throw Error.Null("culture")).TextInfo.ToLower(this);

        public string ToLowerInvariant() => ChangeCase(false);

        private string ChangeCase(bool upper)
        {
            string result = Allocate(length);
            NativeText.ChangeCase(ref firstChar, ref result.firstChar, length, upper);
            return result;
        }

        public bool IsNormalized() => Normalize() == this;
        public bool IsNormalized(NormalizationForm normalizationForm) => Normalize(normalizationForm) == this;
        public string Normalize() => Normalize(NormalizationForm.FormC);

        public string Normalize(NormalizationForm normalizationForm)
        {
            string result =
                Allocate(NativeText.Normalize(ref firstChar, length, (int)normalizationForm, ref firstChar, 0));
            NativeText.Normalize(ref firstChar, length, (int)normalizationForm, ref result.firstChar, result.length);
            return result;
        }

        /// Fills part of a string that is still being made, and returns where the next part goes.
        private int Put(int index, string part)
        {
            Chars.Copy(ref At(index), ref part.firstChar, part.length);
            return index + part.length;
        }

        private static string Allocate(long count) =>
            count == 0 ? "" : count <= int.MaxValue ? Intrinsics.AllocateString((int)count) : throw Error.OutOfMemory();
    }
}
