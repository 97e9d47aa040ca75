using System.Collections.Generic;

namespace System.IO
{
    public static class Directory
    {
        public static bool Exists(string path) =>
            NativeFile.TryStatus(path, out FileStatus status) && status.IsDirectory;
        public static string GetCurrentDirectory() =>
            NativeSystem.Query(SystemText.CurrentDirectory)
            ?? throw new DirectoryNotFoundException("The current directory no longer exists.");
        public static void SetCurrentDirectory(string path) => NativeFile.Change(FileOperation.Enter, Existing(path));
        public static string GetDirectoryRoot(string path) => Path.GetPathRoot(Path.GetFullPath(path));

        public static DirectoryInfo GetParent(string path)
        {
            string parent = Path.GetDirectoryName(Path.GetFullPath(path));
            return parent == null ? null : new DirectoryInfo(parent);
        }

        public static DirectoryInfo CreateDirectory(string path)
        {
            NativeFile.Change(FileOperation.CreateDirectory, Path.GetFullPath(path));
            return new DirectoryInfo(path);
        }

        public static void Delete(string path) => Delete(path, false);
        public static void Delete(string path, bool recursive) =>
            NativeFile.Change(FileOperation.DeleteDirectory, Existing(path), "", recursive ? 1 : 0);

        public static void Move(string sourceDirName, string destDirName)
        {
            if (!NativeFile.TryStatus(Path.Checked(sourceDirName), out FileStatus status))
                throw FileErrors.NoDirectory(sourceDirName);
            if (NativeFile.TryStatus(Path.Checked(destDirName), out status))
                throw FileErrors.For(FileErrors.Exists, destDirName);
            FileErrors.Check(NativeFile.TryChange(FileOperation.Rename, sourceDirName, destDirName), destDirName);
        }

        public static DateTime GetCreationTime(string path) => File.GetCreationTime(path);
        public static DateTime GetCreationTimeUtc(string path) => File.GetCreationTimeUtc(path);
        public static DateTime GetLastWriteTime(string path) => File.GetLastWriteTime(path);
        public static DateTime GetLastWriteTimeUtc(string path) => File.GetLastWriteTimeUtc(path);
        public static DateTime GetLastAccessTime(string path) => File.GetLastAccessTime(path);
        public static DateTime GetLastAccessTimeUtc(string path) => File.GetLastAccessTimeUtc(path);
        public static void SetLastWriteTime(string path, DateTime lastWriteTime) =>
            File.SetLastWriteTime(path, lastWriteTime);

        public static void SetLastWriteTimeUtc(string path, DateTime lastWriteTimeUtc) =>
            File.SetLastWriteTimeUtc(path, lastWriteTimeUtc);

        public static void SetLastAccessTime(string path, DateTime lastAccessTime) =>
            File.SetLastAccessTime(path, lastAccessTime);

        public static void SetLastAccessTimeUtc(string path, DateTime lastAccessTimeUtc) =>
            File.SetLastAccessTimeUtc(path, lastAccessTimeUtc);

        public static string[] GetFiles(string path) => GetFiles(path, "*");
        public static string[] GetFiles(string path, string searchPattern) =>
            GetFiles(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static string[] GetFiles(string path, string searchPattern, SearchOption searchOption) =>
            Sequences.ToArray(EnumerateFiles(path, searchPattern, searchOption), 16);
        public static IEnumerable<string> EnumerateFiles(string path) => EnumerateFiles(path, "*");
        public static IEnumerable<string> EnumerateFiles(string path, string searchPattern) =>
            EnumerateFiles(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static IEnumerable<string> EnumerateFiles(string path, string searchPattern,
            SearchOption searchOption) => Search(path, searchPattern, searchOption, "fF");

        public static string[] GetDirectories(string path) => GetDirectories(path, "*");
        public static string[] GetDirectories(string path, string searchPattern) =>
            GetDirectories(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static string[] GetDirectories(string path, string searchPattern, SearchOption searchOption) =>
            Sequences.ToArray(EnumerateDirectories(path, searchPattern, searchOption), 16);
        public static IEnumerable<string> EnumerateDirectories(string path) => EnumerateDirectories(path, "*");
        public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern) =>
            EnumerateDirectories(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static IEnumerable<string> EnumerateDirectories(string path, string searchPattern,
            SearchOption searchOption) => Search(path, searchPattern, searchOption, "dD");

        public static string[] GetFileSystemEntries(string path) => GetFileSystemEntries(path, "*");
        public static string[] GetFileSystemEntries(string path, string searchPattern) =>
            GetFileSystemEntries(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static string[] GetFileSystemEntries(string path, string searchPattern, SearchOption searchOption) =>
            Sequences.ToArray(EnumerateFileSystemEntries(path, searchPattern, searchOption), 16);
        public static IEnumerable<string> EnumerateFileSystemEntries(string path) =>
            EnumerateFileSystemEntries(path, "*");
        public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern) =>
            EnumerateFileSystemEntries(path, searchPattern, SearchOption.TopDirectoryOnly);
        public static IEnumerable<string> EnumerateFileSystemEntries(string path, string searchPattern,
            SearchOption searchOption) => Search(path, searchPattern, searchOption, "fFdD");
        private static string Existing(string path) =>
            Exists(Path.Checked(path)) ? path : throw FileErrors.NoDirectory(path);

        private static IEnumerable<string> Search(string path, string searchPattern, SearchOption searchOption,
            string kinds)
        {
            int slash = (searchPattern ?? throw Error.Null("searchPattern")).LastIndexOf('/');
            if (slash >= 0) path = Path.Combine(path, searchPattern.Substring(0, slash));
            string pattern = searchPattern.Substring(slash + 1);
            NativeFile.Listable(Path.Checked(path));
            return Walk(Existing(path), pattern == "*.*" ? "*" : pattern, searchOption == SearchOption.AllDirectories,
                kinds);
        }

        /// Breadth first, and never into a link, which could lead in a circle.
        private static IEnumerable<string> Walk(string root, string pattern, bool recursive, string kinds)
        {
            var folders = new List<string> { root };
            for (int i = 0; i < folders.Count; i++)
            {
                string listing =
                    NativeSystem.Query(SystemText.DirectoryEntries, NativeFile.Listable(folders[i]), out int error)
                    ?? throw FileErrors.For(-error, folders[i]);
                foreach (string entry in listing.Split(new[] { '\0' }, StringSplitOptions.RemoveEmptyEntries))
                {
                    string name = entry.Substring(1), path = Path.Combine(folders[i], name);
                    if (recursive && entry[0] == 'd') folders.Add(path);
                    if (kinds.IndexOf(entry[0]) >= 0 && Matches(name, pattern)) yield return path;
                }
            }
        }

        private static bool Matches(string name, string pattern)
        {
            // After a mismatch, the latest star takes one more character.
            int n = 0, p = 0, star = -1, resume = 0;
            while (n < name.Length)
            {
                if (pattern.At(p) == '*')
                {
                    star = ++p;
                    resume = n;
                }
                else if (pattern.At(p) == '?' || pattern.At(p) == name[n])
                {
                    p++;
                    n++;
                }
                else
                {
                    if (star < 0) return false;
                    p = star;
                    n = ++resume;
                }
            }
            while (pattern.At(p) == '*') p++;
            return p == pattern.Length;
        }
    }
}
