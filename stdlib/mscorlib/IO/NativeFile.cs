using System.Runtime.CompilerServices;
using System.Security;
using System.Security.Permissions;

namespace System.IO
{
    /// Files by descriptor. As with the other internal calls, failure is minus the error number.
    internal static class NativeFile
    {
        /// The mode that creates a file for its owner alone.
        public const FileMode CreatePrivate = 0;

        /// The offset that stands for wherever the file ends by then.
        public const long AtEnd = -2;

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Open(ref char path, FileMode mode, FileAccess access, bool shared);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Close(int descriptor);

        /// A negative offset means the file's own position.
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Read(int descriptor, ref byte buffer, int count, long offset);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Write(int descriptor, ref byte buffer, int count, long offset);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int SetLength(int descriptor, long length);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Sync(int descriptor);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int StatusOf(int descriptor, out FileStatus status);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Status(ref char path, out FileStatus status);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Change(FileOperation operation, ref char path, ref char other, long number);

        public static bool TryStatus(string path, out FileStatus status)
        {
            status = default(FileStatus);
            return !string.IsNullOrEmpty(path) && path.IndexOf('\0') < 0 && Demands.MayNotice(ref path)
                && Status(ref path.First, out status) >= 0;
        }

        public static FileStatus Status(string path)
        {
            string allowed = Demands.File(Path.Checked(path), FileIOPermissionAccess.Read);
            FileErrors.Check(Status(ref allowed.First, out FileStatus status), path);
            return status;
        }

        public static string Listable(string folder) => Demands.File(folder, FileIOPermissionAccess.PathDiscovery);

        public static int TryChange(FileOperation operation, string path, string other = "", long number = 0)
        {
            if (operation == FileOperation.Enter) Demands.Flag(SecurityPermissionFlag.UnmanagedCode);
            FileIOPermissionAccess access = operation == FileOperation.Copy ? 0 : FileIOPermissionAccess.Write;
            if (other.Length > 0) access |= FileIOPermissionAccess.Read;
            path = Demands.File(Path.Checked(path), access);
            if (other.Length > 0) other = Demands.File(other, FileIOPermissionAccess.Write);
            return Change(operation, ref path.First, ref other.First, number);
        }

        public static void Change(FileOperation operation, string path, string other = "", long number = 0) =>
            FileErrors.Check(TryChange(operation, path, other, number), path);
    }

    internal enum FileOperation
    {
        DeleteFile, DeleteDirectory, CreateDirectory, Rename, Copy, Enter, SetReadOnly, SetWriteTime, SetAccessTime,
    }

    internal struct FileStatus
    {
        // Times are ticks since 1970 in UTC.
        public long Length, Created, Written, Accessed, Device, Inode;
        public FileAttributes Attributes;
        public int Seekable;

        public bool IsDirectory => (Attributes & FileAttributes.Directory) != 0;
    }

    /// Turns error numbers into the Framework's exceptions.
    internal static class FileErrors
    {
        public const int NotPermitted = -1, NoEntry = -2, Denied = -13, Exists = -17, OtherDevice = -18,
            NotDirectory = -20;
        public const int Locked = -11, IsDirectory = -21, ReadOnlyVolume = -30, NameTooLong = -36;

        public static long Check(long result, string path) => result >= 0 ? result : throw For((int)result, path);

        public static Exception For(int error, string path)
        {
            string full = Path.GetFullPath(path);
            switch (error)
            {
                case NoEntry:
                case NotDirectory:
                    return Directory.Exists(Path.GetDirectoryName(full))
                        ? new FileNotFoundException("Could not find file '" + full + "'.", full) : NoDirectory(full);
                case NotPermitted:
                case Denied:
                case IsDirectory:
                case ReadOnlyVolume:
                    return new UnauthorizedAccessException("Access to the path '" + full + "' is denied.");
                case Exists:
                    return new IOException("The file '" + full + "' already exists.");
                case Locked:
                    return new IOException(
                        "The process cannot access the file '" + full
                            + "' because it is being used by another process.");
                case NameTooLong:
                    return new PathTooLongException();
                default:
                    return new IOException(NativeSystem.Query(SystemText.ErrorMessage, (-error).ToString()) + ": '"
                        + full + "'");
            }
        }

        public static Exception NoDirectory(string path) =>
            new DirectoryNotFoundException("Could not find a part of the path '" + Path.GetFullPath(path) + "'.");
    }
}
