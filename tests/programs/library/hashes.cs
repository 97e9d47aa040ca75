using System;
using System.IO;
using System.Security.Cryptography;
using System.Text;

static class Program
{
    static void Show(byte[] hash) => Console.WriteLine(BitConverter.ToString(hash).Replace("-", ""));

    static void Main()
    {
        byte[] text = Encoding.ASCII.GetBytes(new string('a', 1000));
        HashAlgorithm[] all =
        {
            MD5.Create(), SHA1.Create(), SHA256.Create(), SHA384.Create(), SHA512.Create(),
            new HMACSHA1(new byte[3]), new HMACSHA256(text), new HMACSHA512(new byte[100]),
        };
        foreach (HashAlgorithm algorithm in all)
        {
            Show(algorithm.ComputeHash(new byte[0]));
            using (var stream = new CryptoStream(Stream.Null, algorithm, CryptoStreamMode.Write))
                for (int i = 0; i < text.Length; i += 125) stream.Write(text, i, 125);
            Show(algorithm.Hash);
        }
    }
}
