using System.Text;

namespace System.IO
{
    public static class Path
    {
        public static readonly char DirectorySeparatorChar = '/';
        public static readonly char AltDirectorySeparatorChar = '/';
        public static readonly char VolumeSeparatorChar = '/';
        public static readonly char PathSeparator = ':';
        public static readonly char[] InvalidPathChars = GetInvalidPathChars();

        public static char[] GetInvalidPathChars() => new[] { '\0' };
        public static char[] GetInvalidFileNameChars() => new[] { '\0', '/' };
        public static bool IsPathRooted(string path) => path != null && Legal(path).First == '/';
        public static string GetPathRoot(string path) => path == null ? null : IsPathRooted(Checked(path)) ? "/" : "";
        public static string GetFileName(string path) =>
            path == null ? null : path.Substring(Legal(path).LastIndexOf('/') + 1);
        public static string GetFileNameWithoutExtension(string path) => ChangeExtension(GetFileName(path), null);
        public static bool HasExtension(string path) => !string.IsNullOrEmpty(GetExtension(path));

        public static string GetExtension(string path)
        {
            if (path == null) return null;
            int dot = ExtensionStart(path);
            return dot >= path.Length - 1 ? "" : path.Substring(dot);
        }

        public static string ChangeExtension(string path, string extension)
        {
            if (string.IsNullOrEmpty(path)) return path;
            return path.Substring(0, ExtensionStart(path)) + (extension == null || extension.First == '.' ? "" : ".")
                + extension;
        }

        public static string GetDirectoryName(string path)
        {
            if (path == null || Checked(path).TrimStart('/').Length == 0) return null;
            int end = path.LastIndexOf('/');
            while (end > 0 && path[end - 1] == '/') end--;
            return end < 0 ? "" : path.Substring(0, Math.Max(end, 1));
        }

        public static string Combine(string path1, string path2)
        {
            Legal(path1 ?? throw Error.Null("path1"));
            if (IsPathRooted(path2 ?? throw Error.Null("path2")) || path1.Length == 0) return path2;
            return path2.Length == 0 || path1[path1.Length - 1] == '/' ? path1 + path2 : path1 + "/" + path2;
        }

        public static string Combine(string path1, string path2, string path3) => Combine(Combine(path1, path2), path3);
        public static string Combine(string path1, string path2, string path3, string path4) =>
            Combine(Combine(path1, path2, path3), path4);

        public static string Combine(params string[] paths)
        {
            string combined = "";
            foreach (string path in (paths ?? throw Error.Null("paths"))) combined = Combine(combined, path);
            return combined;
        }

        public static string GetFullPath(string path)
        {
            if (!IsPathRooted(Checked(path))) path = Combine(Directory.GetCurrentDirectory(), path);
            if (!path.Contains("/.") && !path.Contains("//")) return path;
            var full = new StringBuilder(path.Length);
            foreach (string part in path.Split('/'))
            {
                if (part == "..") full.Length = Math.Max(0, full.ToString().LastIndexOf('/'));
                else if (part.Length > 0 && part != ".") full.Append('/').Append(part);
            }
            return (full.Length == 0 || path[path.Length - 1] == '/' ? full.Append('/') : full).ToString();
        }

        public static string GetTempPath()
        {
            string folder = Environment.GetEnvironmentVariable("TMPDIR");
            return string.IsNullOrEmpty(folder) ? "/tmp/" : GetFullPath(folder + "/");
        }

        public static string GetTempFileName()
        {
            string path = GetTempPath() + "tmp" + GetRandomFileName().Remove(8, 1) + ".tmp";
            string allowed = Security.Demands.Open(GetFullPath(path), FileMode.CreateNew, FileAccess.Write);
            int descriptor = NativeFile.Open(ref allowed.First, NativeFile.CreatePrivate, FileAccess.Write, true);
            NativeFile.Close((int)FileErrors.Check(descriptor, path));
            return path;
        }

        public static string GetRandomFileName()
        {
            var random = new byte[12];
            NativeSystem.RandomBytes(ref random[0], random.Length);
            var name = new char[random.Length];
            for (int i = 0; i < name.Length; i++)
                name[i] = i == 8 ? '.' : "abcdefghijklmnopqrstuvwxyz012345"[random[i] & 31];
            return new string(name);
        }

        /// A path that the system can be given.
        internal static string Checked(string path) =>
            (path ?? throw Error.Null("path")).Length > 0 ? Legal(path)
            : throw Error.Argument("The path is not of a legal form.");
        private static string Legal(string path) =>
            path.IndexOf('\0') < 0 ? path : throw Error.Argument("Illegal characters in path.");

        private static int ExtensionStart(string path)
        {
            int dot = Legal(path).LastIndexOf('.');
            return dot > path.LastIndexOf('/') ? dot : path.Length;
        }
    }
}
