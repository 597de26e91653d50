package configs_test

import (
	"fmt"

	"pipscp/configs"
)

func ExampleProfiles() {
	fmt.Println(configs.Profiles())
	// Output: [fast infeasible large stock]
}
