using System;
using System.IO;
using System.Security.Cryptography;
using System.Text;

static class Program
{
    // Made for this test.
    const string Key = "<RSAKeyValue><Modulus>qnbTAAY1rVc/o396GMc7HbBSbTVOBBSocVsU3gqXUYu50qwKxAXALPt2rAK7jqzeAI3lWRDFLHTtjus2YUMqENCw2dXQwfzAiaI2Ln3VzrgyPZ/81kNBKGLiNu1yCY4YriuD3wDfPejFQO7FqMRGBkyZtUPMZqRIEHinQlstPSU=</Modulus><Exponent>AQAB</Exponent><P>4h611MxknOmv1nNjYSPU9iGGShBEF3pFzS0iieBUk7a9S6V0RWFeMHizRKz185xR2N1Ib888LQ7jy42ueaLWgQ==</P><Q>wP1dJgEgnAwqJxScVeB6+YdCf+44nQdHukipT4y1/LvmAMZpJWlu95iwUlljU9/apotrQ0qM8wV6J6YGFRL8pQ==</Q><DP>X8zPEMc/4VMIknz0n9VEhrsRYBOgJapCJHl45p1KeAK2FHSW3EYyV6rrmK8GzR1vd8fYxrYwMo7aaAUw5IvfAQ==</DP><DQ>OhIC3VSpg0sFxAynng+V8U+J6wS7dESkiKEkkRM+D3ZalxEcwm0fPtFq/Nx4ztwk5sg81lqwXs/fGd8TJXQ5IQ==</DQ><InverseQ>qchNpOImG9x8Ytb6exGnR8CwuNj3xhjXsfbaEVzs6+6h45iFO0ptshjPH7JA8kgl8T7YWlLjvJ/lrw/xxUnP1Q==</InverseQ><D>Kepr+d6NBmGk2Vw4Nq2OwL8hlY787w3xWWZPHEY4bSnReJcrUoYjeiwfQy6s1el18Wby1VLFWSgrXfBCf+oXBoJryfYCtsdiKIxy9DeZPfarrhoMoBL01GxOHYpfrB/M23F+Iq23uv33fF7eQPprW+4TtdHRyd+/Io+kGWMEngE=</D></RSAKeyValue>";

    static void Main()
    {
        byte[] message = Encoding.UTF8.GetBytes("attack at dawn, or a little later");
        var rsa = new RSACryptoServiceProvider();
        rsa.FromXmlString(Key);
        var open = new RSACryptoServiceProvider();
        open.ImportCspBlob(rsa.ExportCspBlob(false));
        Console.WriteLine(rsa.KeySize + " " + open.PublicOnly + " " + (rsa.ToXmlString(true) == Key));
        foreach (string hash in new[] { "MD5", "SHA1", "SHA256" })
        {
            byte[] signature = rsa.SignData(message, hash);
            Console.WriteLine(Convert.ToBase64String(signature, 0, 30) + open.VerifyData(message, hash, signature) + open.VerifyData(new byte[1], hash, signature));
        }
        foreach (bool oaep in new[] { false, true })
            Console.WriteLine(Encoding.UTF8.GetString(rsa.Decrypt(open.Encrypt(message, oaep), oaep)));
        try { open.SignData(message, "SHA1"); }
        catch (CryptographicException) { Console.WriteLine("no private key"); }

        var secret = new Rfc2898DeriveBytes("password", new byte[8], 3);
        foreach (PaddingMode padding in new[] { PaddingMode.PKCS7, PaddingMode.ANSIX923, PaddingMode.Zeros })
            using (Aes aes = Aes.Create())
            {
                aes.Key = secret.GetBytes(8 * (int)padding);
                aes.IV = secret.GetBytes(16);
                aes.Padding = padding;
                aes.Mode = padding == PaddingMode.Zeros ? CipherMode.ECB : CipherMode.CBC;
                var sealedText = new MemoryStream();
                using (var stream = new CryptoStream(sealedText, aes.CreateEncryptor(), CryptoStreamMode.Write))
                    foreach (byte part in message) stream.WriteByte(part);
                var reader = new StreamReader(new CryptoStream(new MemoryStream(sealedText.ToArray()), aes.CreateDecryptor(), CryptoStreamMode.Read));
                Console.WriteLine(Convert.ToBase64String(sealedText.ToArray()) + " " + reader.ReadToEnd().Replace('\0', '.'));
            }
        try { new RijndaelManaged().CreateDecryptor(new byte[16], new byte[16]).TransformFinalBlock(new byte[16], 0, 16); }
        catch (CryptographicException) { Console.WriteLine("bad padding"); }
    }
}
