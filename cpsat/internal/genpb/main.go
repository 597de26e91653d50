// Command genpb writes the Go types of CP-SAT's messages into the current folder.
// The wheel has no .proto files, so it feeds protoc-gen-go the descriptors that are
// embedded in the wheel's Python modules.
package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("set WHEEL to the path of the OR-Tools wheel")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(wheelPath string) error {
	wheel, err := zip.OpenReader(wheelPath)
	if err != nil {
		return err
	}
	defer wheel.Close()
	request := &pluginpb.CodeGeneratorRequest{}
	for _, module := range []string{"cp_model", "sat_parameters"} {
		file, err := descriptor(wheel, "ortools/sat/"+module+"_pb2.py")
		if err != nil {
			return err
		}
		file.Options = &descriptorpb.FileOptions{GoPackage: new("pipscp/cpsat/satpb")}
		request.ProtoFile = append(request.ProtoFile, file)
		request.FileToGenerate = append(request.FileToGenerate, file.GetName())
	}
	response, err := runPlugin(request)
	if err != nil {
		return err
	}
	for _, file := range response.GetFile() {
		if err := os.WriteFile(path.Base(file.GetName()), []byte(file.GetContent()), 0o666); err != nil {
			return err
		}
	}
	return nil
}

var serializedFile = regexp.MustCompile(`AddSerializedFile\(b'(.*)'\)`)

// Python escapes both kinds of quote, and Go only the kind round the string. An escaped backslash escapes nothing.
var goEscapes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`)

func descriptor(wheel fs.FS, name string) (*descriptorpb.FileDescriptorProto, error) {
	source, err := fs.ReadFile(wheel, name)
	if err != nil {
		return nil, err
	}
	match := serializedFile.FindSubmatch(source)
	if match == nil {
		return nil, fmt.Errorf("%s holds no descriptor", name)
	}
	raw, err := strconv.Unquote(`"` + goEscapes.Replace(string(match[1])) + `"`)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	file := &descriptorpb.FileDescriptorProto{}
	return file, proto.Unmarshal([]byte(raw), file)
}

func runPlugin(request *pluginpb.CodeGeneratorRequest) (*pluginpb.CodeGeneratorResponse, error) {
	input, err := proto.Marshal(request)
	if err != nil {
		return nil, err
	}
	plugin := exec.Command("go", "run", "google.golang.org/protobuf/cmd/protoc-gen-go")
	plugin.Stdin, plugin.Stderr = bytes.NewReader(input), os.Stderr
	output, err := plugin.Output()
	if err != nil {
		return nil, err
	}
	response := &pluginpb.CodeGeneratorResponse{}
	if err := proto.Unmarshal(output, response); err != nil {
		return nil, err
	}
	if response.Error != nil {
		return nil, fmt.Errorf("protoc-gen-go: %s", response.GetError())
	}
	return response, nil
}
