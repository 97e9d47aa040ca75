namespace System.IO.Compression
{
    public enum CompressionMode { Decompress, Compress }

    public enum CompressionLevel { Optimal, Fastest, NoCompression }
}
