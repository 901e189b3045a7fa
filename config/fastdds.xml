<?xml version="1.0" encoding="UTF-8"?>
<!-- Receive over UDP alone, on the usual ports. reactive_nav/nodes/middleware.py says why. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <participant profile_name="reactive_nav" is_default_profile="true">
    <rtps>
      <defaultUnicastLocatorList>
        <locator>
          <udpv4/>
        </locator>
      </defaultUnicastLocatorList>
    </rtps>
  </participant>
</profiles>
