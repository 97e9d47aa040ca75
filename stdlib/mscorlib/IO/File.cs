using System.Collections.Generic;
using System.Text;

namespace System.IO
{
    public static class File
    {
        public static bool Exists(string path) =>
            NativeFile.TryStatus(path, out FileStatus status) && !status.IsDirectory;

        public static FileStream Open(string path, FileMode mode) =>
            Open(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite);
        public static FileStream Open(string path, FileMode mode, FileAccess access) =>
            Open(path, mode, access, FileShare.None);
        public static FileStream Open(string path, FileMode mode, FileAccess access, FileShare share) =>
            new FileStream(path, mode, access, share);
        public static FileStream OpenRead(string path) => Open(path, FileMode.Open, FileAccess.Read, FileShare.Read);
        public static FileStream OpenWrite(string path) => Open(path, FileMode.OpenOrCreate, FileAccess.Write);
        public static FileStream Create(string path) => Open(path, FileMode.Create);
        public static FileStream Create(string path, int bufferSize) => Create(path, bufferSize, FileOptions.None);
        public static FileStream Create(string path, int bufferSize, FileOptions options) =>
            new FileStream(path, FileMode.Create, FileAccess.ReadWrite, FileShare.None, bufferSize, options);
        public static StreamReader OpenText(string path) => new StreamReader(path);
        public static StreamWriter CreateText(string path) => new StreamWriter(path);
        public static StreamWriter AppendText(string path) => new StreamWriter(path, true);

        public static byte[] ReadAllBytes(string path)
        {
            using (FileStream file = OpenRead(path))
            {
                long length = file.CanSeek ? file.Length : 0;
                if (length > Array.MaxLength)
                    throw new IOException(
                        "The file is too long. This operation is limited to files less than 2 gigabytes in size.");
                var bytes = new Growable<byte>((int)length);
                bytes.Count = file.ReadFully(bytes.Items, 0, (int)length);
                // Pipes and the system's own files do not know their length.
                for (int next; (next = file.ReadByte()) >= 0;) bytes.Add((byte)next);
                return bytes.ToArray();
            }
        }

        public static void WriteAllBytes(string path, byte[] bytes)
        {
            if (bytes == null) throw Error.Null("bytes");
            using (FileStream file = new FileStream(path, FileMode.Create, FileAccess.Write))
                file.Write(bytes, 0, bytes.Length);
        }

        public static string ReadAllText(string path) => ReadAllText(path, Encoding.UTF8);

        public static string ReadAllText(string path, Encoding encoding)
        {
            using (var reader = new StreamReader(path, encoding)) return reader.ReadToEnd();
        }

        public static string[] ReadAllLines(string path) => ReadAllLines(path, Encoding.UTF8);
        public static string[] ReadAllLines(string path, Encoding encoding) =>
            Sequences.ToArray(Lines(path, encoding), 16);
        public static IEnumerable<string> ReadLines(string path) => ReadLines(path, Encoding.UTF8);

        public static IEnumerable<string> ReadLines(string path, Encoding encoding)
        {
            // A missing file is reported now, not at the first line.
            NativeFile.Status(path);
            return Lines(Path.GetFullPath(path), encoding ?? throw Error.Null("encoding"));
        }

        private static IEnumerable<string> Lines(string path, Encoding encoding)
        {
            using (var reader = new StreamReader(path, encoding))
                for (string line; (line = reader.ReadLine()) != null;) yield return line;
        }

        public static void WriteAllText(string path, string contents) =>
            WriteAllText(path, contents, StreamWriter.DefaultEncoding);

        public static void WriteAllText(string path, string contents, Encoding encoding)
        {
            using (var writer = new StreamWriter(path, false, encoding)) writer.Write(contents);
        }

        public static void WriteAllLines(string path, IEnumerable<string> contents) =>
            WriteAllLines(path, contents, StreamWriter.DefaultEncoding);
        public static void WriteAllLines(string path, IEnumerable<string> contents, Encoding encoding) =>
            PutLines(path, false, contents ?? throw Error.Null("contents"), encoding);
        public static void AppendAllText(string path, string contents) =>
            AppendAllText(path, contents, StreamWriter.DefaultEncoding);

        public static void AppendAllText(string path, string contents, Encoding encoding)
        {
            using (var writer = new StreamWriter(path, true, encoding)) writer.Write(contents);
        }

        public static void AppendAllLines(string path, IEnumerable<string> contents) =>
            AppendAllLines(path, contents, StreamWriter.DefaultEncoding);
        public static void AppendAllLines(string path, IEnumerable<string> contents, Encoding encoding) =>
            PutLines(path, true, contents ?? throw Error.Null("contents"), encoding);
        public static void WriteAllLines(string path, string[] contents) =>
            WriteAllLines(path, (IEnumerable<string>)contents);
        public static void WriteAllLines(string path, string[] contents, Encoding encoding) =>
            WriteAllLines(path, (IEnumerable<string>)contents, encoding);

        private static void PutLines(string path, bool append, IEnumerable<string> lines, Encoding encoding)
        {
            using (var writer = new StreamWriter(path, append, encoding))
                foreach (string line in lines) writer.WriteLine(line);
        }

        public static void Delete(string path)
        {
            int result = NativeFile.TryChange(FileOperation.DeleteFile, path);
            if (result != FileErrors.NoEntry || !Directory.Exists(Path.GetDirectoryName(Path.GetFullPath(path))))
                FileErrors.Check(result, path);
        }

        public static void Copy(string sourceFileName, string destFileName) =>
            Copy(sourceFileName, destFileName, false);

        public static void Copy(string sourceFileName, string destFileName, bool overwrite)
        {
            FileStatus source = NativeFile.Status(sourceFileName);
            if (source.IsDirectory) throw FileErrors.For(FileErrors.IsDirectory, sourceFileName);
            // Copying a file onto itself would empty it.
            if (NativeFile.TryStatus(Path.Checked(destFileName), out FileStatus target)
                && (!overwrite || source.Device == target.Device && source.Inode == target.Inode))
                throw FileErrors.For(FileErrors.Exists, destFileName);
            FileErrors.Check(NativeFile.TryChange(FileOperation.Copy, sourceFileName, destFileName), destFileName);
        }

        public static void Move(string sourceFileName, string destFileName)
        {
            if (!Exists(Path.Checked(sourceFileName))) throw FileErrors.For(FileErrors.NoEntry, sourceFileName);
            if (Path.GetFullPath(sourceFileName) == Path.GetFullPath(destFileName)) return;
            if (NativeFile.TryStatus(destFileName, out FileStatus target))
                throw FileErrors.For(FileErrors.Exists, destFileName);
            Rename(sourceFileName, destFileName);
        }

        public static void Replace(string sourceFileName, string destinationFileName, string destinationBackupFileName)
        {
            NativeFile.Status(sourceFileName);
            NativeFile.Status(destinationFileName);
            if (destinationBackupFileName != null) Copy(destinationFileName, destinationBackupFileName, true);
            Rename(sourceFileName, destinationFileName);
        }

        public static void Replace(string sourceFileName, string destinationFileName, string destinationBackupFileName,
            bool ignoreMetadataErrors) => Replace(sourceFileName, destinationFileName, destinationBackupFileName);

        private static void Rename(string source, string target)
        {
            int result = NativeFile.TryChange(FileOperation.Rename, source, target);
            if (result == FileErrors.OtherDevice)
            {
                Copy(source, target, true);
                Delete(source);
            }
            else
            {
                FileErrors.Check(result, target);
            }
        }

        public static FileAttributes GetAttributes(string path)
        {
            FileAttributes attributes = NativeFile.Status(path).Attributes;
            if (Path.GetFileName(path).First == '.') attributes |= FileAttributes.Hidden;
            return attributes == 0 ? FileAttributes.Normal : attributes;
        }

        /// Only ReadOnly is kept. Tools written for Mono pass the sign bit to make a file executable.
        public static void SetAttributes(string path, FileAttributes fileAttributes) =>
            NativeFile.Change(FileOperation.SetReadOnly, path, "", (int)fileAttributes);

        public static DateTime GetCreationTime(string path) => GetCreationTimeUtc(path).ToLocalTime();
        public static DateTime GetCreationTimeUtc(string path) =>
            NativeFile.TryStatus(Path.Checked(path), out FileStatus status) ? DateTime.FromUnixTicks(status.Created)
            : DateTime.FromFileTimeUtc(0);
        public static DateTime GetLastWriteTime(string path) => GetLastWriteTimeUtc(path).ToLocalTime();
        public static DateTime GetLastWriteTimeUtc(string path) =>
            NativeFile.TryStatus(Path.Checked(path), out FileStatus status) ? DateTime.FromUnixTicks(status.Written)
            : DateTime.FromFileTimeUtc(0);
        public static DateTime GetLastAccessTime(string path) => GetLastAccessTimeUtc(path).ToLocalTime();
        public static DateTime GetLastAccessTimeUtc(string path) =>
            NativeFile.TryStatus(Path.Checked(path), out FileStatus status) ? DateTime.FromUnixTicks(status.Accessed)
            : DateTime.FromFileTimeUtc(0);
        public static void SetLastWriteTime(string path, DateTime lastWriteTime) =>
            SetLastWriteTimeUtc(path, lastWriteTime.ToUniversalTime());
        public static void SetLastWriteTimeUtc(string path, DateTime lastWriteTimeUtc) =>
            NativeFile.Change(FileOperation.SetWriteTime, path, "", lastWriteTimeUtc.Ticks - DateTime.UnixEpoch);
        public static void SetLastAccessTime(string path, DateTime lastAccessTime) =>
            SetLastAccessTimeUtc(path, lastAccessTime.ToUniversalTime());
        public static void SetLastAccessTimeUtc(string path, DateTime lastAccessTimeUtc) =>
            NativeFile.Change(FileOperation.SetAccessTime, path, "", lastAccessTimeUtc.Ticks - DateTime.UnixEpoch);
    }
}
