using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Text;

namespace System.Diagnostics
{
    /// <summary>The Win32 version resource of a managed file.</summary>
    public sealed class FileVersionInfo
    {
        // VS_VERSIONINFO is a tree of nodes: length, length of the value, type, key, value, children.
        const int NodeHeaderSize = 6, FixedInfoSize = 52, StringDepth = 3;

        readonly Dictionary<string, string> strings = new Dictionary<string, string>();
        readonly byte[] fixedInfo = new byte[FixedInfoSize];

        FileVersionInfo(string fileName) { FileName = fileName; }

        public static FileVersionInfo GetVersionInfo(string fileName)
        {
            var info = new FileVersionInfo(Path.GetFullPath(fileName));
            byte[] resource = Metadata.VersionResource(File.ReadAllBytes(fileName));
            if (resource != null) info.ReadNodes(resource, 0, resource.Length, 0);
            return info;
        }

        void ReadNodes(byte[] data, int start, int limit, int depth)
        {
            while (start + NodeHeaderSize <= limit)
            {
                int end = start + BitConverter.ToUInt16(data, start),
                    valueSize = BitConverter.ToUInt16(data, start + 2);
                if (end < start + NodeHeaderSize || end > limit) return;
                string key = ReadText(data, start + NodeHeaderSize, end);
                int value = Aligned(start + NodeHeaderSize + 2 * key.Length + 2);
                if (depth == 0 && valueSize == FixedInfoSize && value + valueSize <= end)
                    Array.Copy(data, value, fixedInfo, 0, valueSize);
                if (depth < StringDepth) ReadNodes(data, Aligned(value + valueSize), end, depth + 1);
                else if (!strings.ContainsKey(key)) strings.Add(key, ReadText(data, value, end));
                start = Aligned(end);
            }
        }

        static int Aligned(int offset) => offset + 3 & ~3;

        static string ReadText(byte[] data, int start, int end) =>
            start >= end ? "" : Encoding.Unicode.GetString(data, start, end - start & ~1).Split('\0')[0];

        string Text(string key) => strings.TryGetValue(key, out string text) ? text : strings.Count > 0 ? "" : null;
        int Part(int offset) => BitConverter.ToUInt16(fixedInfo, offset);
        bool Has(int flag) => (fixedInfo[28] & flag) != 0;

        public string FileName { get; }
        public string Comments => Text(nameof(Comments));
        public string CompanyName => Text(nameof(CompanyName));
        public string FileDescription => Text(nameof(FileDescription));
        public string FileVersion => Text(nameof(FileVersion));
        public string InternalName => Text(nameof(InternalName));
        public string LegalCopyright => Text(nameof(LegalCopyright));
        public string LegalTrademarks => Text(nameof(LegalTrademarks));
        public string OriginalFilename => Text(nameof(OriginalFilename));
        public string PrivateBuild => Text(nameof(PrivateBuild));
        public string ProductName => Text(nameof(ProductName));
        public string ProductVersion => Text(nameof(ProductVersion));
        public string SpecialBuild => Text(nameof(SpecialBuild));

        public int FileMajorPart => Part(10);
        public int FileMinorPart => Part(8);
        public int FileBuildPart => Part(14);
        public int FilePrivatePart => Part(12);
        public int ProductMajorPart => Part(18);
        public int ProductMinorPart => Part(16);
        public int ProductBuildPart => Part(22);
        public int ProductPrivatePart => Part(20);

        public bool IsDebug => Has(0x01);
        public bool IsPreRelease => Has(0x02);
        public bool IsPatched => Has(0x04);
        public bool IsPrivateBuild => Has(0x08);
        public bool IsSpecialBuild => Has(0x20);
    }
}
