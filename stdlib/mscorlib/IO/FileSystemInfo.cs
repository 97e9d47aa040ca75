using System.Collections.Generic;

namespace System.IO
{
    [Serializable]
    public abstract class FileSystemInfo : MarshalByRefObject
    {
        protected string FullPath;
        protected string OriginalPath;
        private FileStatus? status;
        private bool known;

        public abstract string Name { get; }
        public abstract bool Exists { get; }
        public virtual string FullName => FullPath;
        public string Extension => Path.GetExtension(FullPath);
        public FileAttributes Attributes { get => File.GetAttributes(FullPath); set =>
            File.SetAttributes(FullPath, value); }
        public DateTime CreationTime => File.GetCreationTime(FullPath);
        public DateTime CreationTimeUtc => File.GetCreationTimeUtc(FullPath);
        public DateTime LastWriteTime { get => File.GetLastWriteTime(FullPath); set =>
            File.SetLastWriteTime(FullPath, value); }
        public DateTime LastWriteTimeUtc { get => File.GetLastWriteTimeUtc(FullPath); set =>
            File.SetLastWriteTimeUtc(FullPath, value); }
        public DateTime LastAccessTime { get => File.GetLastAccessTime(FullPath); set =>
            File.SetLastAccessTime(FullPath, value); }
        public DateTime LastAccessTimeUtc { get => File.GetLastAccessTimeUtc(FullPath); set =>
            File.SetLastAccessTimeUtc(FullPath, value); }

        /// What was found when first asked, until Refresh.
        internal FileStatus? Status
        {
            get
            {
                if (!known) Refresh();
                return status;
            }
        }

        public abstract void Delete();

        public void Refresh()
        {
            status = NativeFile.TryStatus(FullPath, out FileStatus found) ? found : (FileStatus?)null;
            known = true;
        }

        internal void Point(string path)
        {
            FullPath = Path.GetFullPath(path);
            OriginalPath = path;
            known = false;
        }
    }

    [Serializable]
    public sealed class FileInfo : FileSystemInfo
    {
        public FileInfo(string fileName) => Point(fileName ?? throw Error.Null("fileName"));

        public override string Name => Path.GetFileName(FullPath);
        public override bool Exists => Status?.IsDirectory == false;
        public long Length =>
            Exists ? Status.Value.Length
            : throw new FileNotFoundException("Could not find file '" + OriginalPath + "'.", OriginalPath);
        public string DirectoryName => Path.GetDirectoryName(FullPath);
        public DirectoryInfo Directory => IO.Directory.GetParent(FullPath);

        public bool IsReadOnly
        {
            get => (Attributes & FileAttributes.ReadOnly) != 0;
            set => Attributes = value ? FileAttributes.ReadOnly : FileAttributes.Normal;
        }

        public FileStream Create() => File.Create(FullPath);
        public FileStream OpenRead() => File.OpenRead(FullPath);
        public FileStream OpenWrite() => File.OpenWrite(FullPath);
        public StreamReader OpenText() => File.OpenText(FullPath);
        public StreamWriter CreateText() => File.CreateText(FullPath);
        public StreamWriter AppendText() => File.AppendText(FullPath);
        public FileStream Open(FileMode mode) => File.Open(FullPath, mode);
        public FileStream Open(FileMode mode, FileAccess access) => File.Open(FullPath, mode, access);
        public FileStream Open(FileMode mode, FileAccess access, FileShare share) =>
            File.Open(FullPath, mode, access, share);
        public override void Delete() => File.Delete(FullPath);
        public FileInfo CopyTo(string destFileName) => CopyTo(destFileName, false);

        public FileInfo CopyTo(string destFileName, bool overwrite)
        {
            File.Copy(FullPath, destFileName, overwrite);
            return new FileInfo(destFileName);
        }

        public void MoveTo(string destFileName)
        {
            File.Move(FullPath, destFileName);
            Point(destFileName);
        }

        public override string ToString() => OriginalPath;
    }

    [Serializable]
    public sealed class DirectoryInfo : FileSystemInfo
    {
        public DirectoryInfo(string path) => Point(path);

        private string Trimmed => FullPath == "/" ? FullPath : FullPath.TrimEnd('/');
        public override string Name => FullPath == "/" ? FullPath : Path.GetFileName(Trimmed);
        public override bool Exists => Status?.IsDirectory == true;
        public DirectoryInfo Parent => Directory.GetParent(Trimmed);
        public DirectoryInfo Root => new DirectoryInfo("/");

        public void Create() => Directory.CreateDirectory(FullPath);

        public DirectoryInfo CreateSubdirectory(string path)
        {
            string full = Path.GetFullPath(Path.Combine(FullPath, path));
            if (!(full + "/").StartsWith(FullPath.TrimEnd('/') + "/"))
                throw Error.Argument("The directory specified, '" + path + "', is not a subdirectory of '" + FullPath
                    + "'.");
            return Directory.CreateDirectory(full);
        }

        public override void Delete() => Delete(false);
        public void Delete(bool recursive) => Directory.Delete(FullPath, recursive);

        public void MoveTo(string destDirName)
        {
            Directory.Move(FullPath, destDirName);
            Point(destDirName);
        }

        public override string ToString() => OriginalPath;

        public FileInfo[] GetFiles() => GetFiles("*");
        public FileInfo[] GetFiles(string searchPattern) => GetFiles(searchPattern, SearchOption.TopDirectoryOnly);
        public FileInfo[] GetFiles(string searchPattern, SearchOption searchOption) =>
            Array.ConvertAll(Directory.GetFiles(FullPath, searchPattern, searchOption), path => new FileInfo(path));
        public IEnumerable<FileInfo> EnumerateFiles() => GetFiles();
        public IEnumerable<FileInfo> EnumerateFiles(string searchPattern) => GetFiles(searchPattern);
        public IEnumerable<FileInfo> EnumerateFiles(string searchPattern, SearchOption searchOption) =>
            GetFiles(searchPattern, searchOption);

        public DirectoryInfo[] GetDirectories() => GetDirectories("*");
        public DirectoryInfo[] GetDirectories(string searchPattern) =>
            GetDirectories(searchPattern, SearchOption.TopDirectoryOnly);
        public DirectoryInfo[] GetDirectories(string searchPattern, SearchOption searchOption) =>
            Array.ConvertAll(Directory.GetDirectories(FullPath, searchPattern, searchOption),
            path => new DirectoryInfo(path));
        public IEnumerable<DirectoryInfo> EnumerateDirectories() => GetDirectories();
        public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern) => GetDirectories(searchPattern);
        public IEnumerable<DirectoryInfo> EnumerateDirectories(string searchPattern, SearchOption searchOption) =>
            GetDirectories(searchPattern, searchOption);

        public FileSystemInfo[] GetFileSystemInfos() => GetFileSystemInfos("*");
        public FileSystemInfo[] GetFileSystemInfos(string searchPattern) =>
            GetFileSystemInfos(searchPattern, SearchOption.TopDirectoryOnly);
        public FileSystemInfo[] GetFileSystemInfos(string searchPattern, SearchOption searchOption) =>
            Array.ConvertAll(Directory.GetFileSystemEntries(FullPath, searchPattern, searchOption),
            path => Describe(path));
        public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos() => GetFileSystemInfos();
        public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern) =>
            GetFileSystemInfos(searchPattern);
        public IEnumerable<FileSystemInfo> EnumerateFileSystemInfos(string searchPattern, SearchOption searchOption) =>
            GetFileSystemInfos(searchPattern, searchOption);

        private static FileSystemInfo Describe(string path) =>
            Directory.Exists(path) ? new DirectoryInfo(path) : (FileSystemInfo)new FileInfo(path);
    }
}
