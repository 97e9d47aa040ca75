# chktrust follows a chain to a root that the user names, and only through certificates that may issue others.

issue() {
  openssl req -x509 -config /dev/null -newkey rsa:2048 -nodes -days ${days:-2} -subj "/CN=$1" -keyout $1.key -out $1.pem \
    ${2:+-CA $2.pem -CAkey $2.key} -addext "basicConstraints=CA:$3" ${4:+-addext extendedKeyUsage=$4}
}
signed_by() {
  cat "${@/%/.pem}" >chain.pem
  ferrule signcode -spc chain.pem -v $1.key -i https://example.org/ Lib.dll
}
days=30 issue root '' TRUE
issue middle root TRUE
issue acme middle FALSE codeSigning
issue server middle FALSE serverAuth
issue forger acme FALSE codeSigning
echo text >notes.txt
ferrule al /embed:notes.txt /platform:x64 /out:Lib.dll

signed_by acme middle
osslsigncode verify -CAfile root.pem -in Lib.dll
expect_mention 'CN=acme.*trusted' ferrule chktrust -root root.pem Lib.dll
expect_failure_mentioning 'CN=root.*not a trusted root' ferrule chktrust Lib.dll
openssl req -x509 -config /dev/null -key root.key -subj /CN=root -out unfit.pem -addext basicConstraints=CA:FALSE
ferrule chktrust -root unfit.pem -root root.pem Lib.dll
mkdir -p "$FERRULE_HOME/roots"
cp root.pem "$FERRULE_HOME/roots"
ferrule chktrust Lib.dll

signed_by server middle
expect_failure_mentioning 'other purposes' ferrule chktrust Lib.dll
signed_by forger acme middle
expect_failure_mentioning 'may not issue' ferrule chktrust Lib.dll
expect_failure_mentioning 'matches none' ferrule signcode -spc acme.pem -v server.key Lib.dll

# A trusted time stamp decides when the certificates must have been valid.
days=30 issue clock root FALSE critical,timeStamping
cat acme.pem middle.pem >chain.pem
for later in 0 10; do
  osslsigncode sign -certs chain.pem -key acme.key -h sha256 -in Lib.dll -out stamped$later.dll \
    -TSA-certs clock.pem -TSA-key clock.key -TSA-time $((EPOCHSECONDS + later * 86400))
done
ferrule chktrust stamped0.dll
expect_failure_mentioning 'CN=acme.*valid only from' ferrule chktrust stamped10.dll

# With lifetime signing the time stamp does not count, only today.
days=1 issue brief middle FALSE codeSigning,1.3.6.1.4.1.311.10.3.13
cat brief.pem middle.pem >chain.pem
osslsigncode sign -certs chain.pem -key brief.key -h sha256 -in Lib.dll -out brief.dll \
  -TSA-certs clock.pem -TSA-key clock.key -TSA-time $((EPOCHSECONDS + 10 * 86400))
ferrule chktrust brief.dll

openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=odd -keyout odd.key -out odd.pem -CA middle.pem -CAkey middle.key \
  -addext 1.2.3.4=critical,ASN1:NULL
signed_by odd middle
expect_failure_mentioning 'critical extension 1.2.3.4' ferrule chktrust Lib.dll

# PEM as Windows saves it, and a key that no output replaces.
{ printf '\ufeff' && cat acme.pem middle.pem acme.key; } | sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16LE >wide.pem
ferrule signcode -spc wide.pem Lib.dll
ferrule chktrust Lib.dll
openssl pkey -in acme.key -outform DER -out acme.der
for key in acme.key acme.der; do
  expect_failure_mentioning 'private key' ferrule al /embed:notes.txt /out:$key
done

# No signature covers the certificate table, so nothing may hide at its end.
python3 - <<'EOF'
import struct
image = bytearray(open("Lib.dll", "rb").read())
entry = struct.unpack_from("<I", image, 0x3C)[0] + 168
start, size = struct.unpack_from("<II", image, entry)
struct.pack_into("<I", image, entry + 4, size + 8)
struct.pack_into("<I", image, start, size + 8)
open("stuffed.dll", "wb").write(image + b"stowaway")
EOF
expect_failure_mentioning 'unsigned data' ferrule chktrust stuffed.dll

echo appended >>Lib.dll
expect_failure_mentioning 'altered' ferrule chktrust Lib.dll
